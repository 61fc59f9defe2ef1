"""Scans through the real libsane and prints what happened, one JSON object a line. Run as a child process."""

import json
import sys
from pathlib import Path

import _sane
import sane


def say(**facts):
    print(json.dumps(facts), flush=True)


def scan(folder, options):
    sane.init()
    [(name, *_)] = sane.get_devices()
    device = sane.open(name)
    say(sources=device["source"].constraint)
    for option, value in options.items():
        setattr(device, option, value)
    for number in range(1 if device.source == "Flatbed" else 1000):
        device.start()
        page = folder / f"page-{number}.ppm"
        device.snap(True).save(page)
        say(page=str(page))


try:
    scan(Path(sys.argv[1]), json.loads(sys.argv[2]))
except _sane.error as problem:
    say(error=str(problem))
