import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from kiosk.sandbox.sides import side_of

NO_PAPER = "Document feeder out of documents"
RED, GREEN, BLUE = (Image.new("RGB", (600, 900), colour) for colour in ("#ff0000", "#00ff00", "#0000ff"))


@pytest.fixture
def start(sandbox, tmp_path):
    def start(**options):
        options = json.dumps({"source": "ADF", "resolution": 75} | options)
        command = [sys.executable, Path(__file__).with_name("sane_client.py"), tmp_path, options]
        return subprocess.Popen(command, env=os.environ | sandbox.env, stdout=subprocess.PIPE)

    return start


@pytest.fixture
def scan(start):
    def scan(**options):
        result = {"pages": [], "error": None}
        for line in map(json.loads, start(**options).communicate(timeout=60)[0].splitlines()):
            if "page" in line:
                with Image.open(line.pop("page")) as page:
                    result["pages"].append(page.copy())
            result |= line
        return result

    return scan


def colours(result):
    """Each page's colour, as the channels that are bright."""
    pixels = (zip("RGB", page.getpixel((20, 20)), strict=True) for page in result["pages"])
    return ["".join(channel for channel, level in pixel if level > 200) for pixel in pixels]


def test_duplex_gives_fronts_and_backs_in_order(sandbox, scan):
    sandbox.scanner.load(RED, GREEN)
    sandbox.scanner.load(BLUE)
    result = scan(source="ADF Duplex")
    assert (colours(result), result["error"]) == (["R", "G", "B", "RGB"], NO_PAPER)
    assert [event.kind for event in sandbox.scanner.log] == ["pulled", "front", "back"] * 2


def test_a_simplex_scanner_offers_no_duplex(sandbox, scan):
    sandbox.scanner.duplex = False
    sandbox.scanner.load(RED, GREEN)
    result = scan()
    assert (result["sources"], colours(result)) == (["Flatbed", "ADF"], ["R"])


def test_the_glass_in_grey_at_half_size_leaves_the_feeder_alone(sandbox, scan):
    sandbox.scanner.load(RED)
    sandbox.scanner.put_on_glass(BLUE)
    [page] = scan(source="Flatbed", mode="Gray", resolution=150)["pages"]
    assert (page.mode, page.size) == ("L", (1275, 2100))
    assert page.point(lambda level: level < 128).getbbox() == (0, 0, 300, 450)
    assert sandbox.scanner.sheets_waiting == 1


def test_a_jam_keeps_its_sheet_until_it_is_cleared(sandbox, scan):
    for sheet in (RED, GREEN, BLUE):
        sandbox.scanner.load(sheet)
    sandbox.scanner.jam(after_sheets=1)
    result = scan()
    assert (colours(result), result["error"]) == (["R"], "Document feeder jammed")
    sandbox.scanner.clear()
    assert colours(scan()) == ["G", "B"]


@pytest.mark.parametrize(
    ("cause", "error"),
    [
        (lambda scanner: scanner.empty(), NO_PAPER),
        (lambda scanner: scanner.jam(), "Document feeder jammed"),
        (lambda scanner: scanner.open_cover(), "Scanner cover is open"),
        (lambda scanner: setattr(scanner, "busy", True), "Device busy"),
        (lambda scanner: scanner.plug(False), "Error during device I/O"),
    ],
)
def test_each_fault_has_its_own_error(sandbox, scan, cause, error):
    sandbox.scanner.load(RED)
    cause(sandbox.scanner)
    result = scan()
    assert (result["pages"], result["error"]) == ([], error)


def test_a_killed_client_does_not_leave_it_busy(sandbox, start, scan):
    for _ in range(1000):
        sandbox.scanner.load(RED)
    sandbox.scanner.seconds_per_side = 0.1
    with start() as client:
        assert b"sources" in client.stdout.readline()
        assert b"page" in client.stdout.readline()
        client.kill()
    sandbox.scanner.put_on_glass(GREEN)
    assert colours(scan(source="Flatbed")) == ["G"]


def test_an_image_is_encoded_once():
    assert side_of(RED) is side_of(RED) is not side_of(RED.copy())
