"""Scanning, beside OCRmyPDF and scanimage."""

import re
import subprocess
import time
from collections import Counter
from functools import cache

from kiosk.sandbox import paper
from tests.support import pdf, processes
from tests.support.running import KIOSK, Running, environment, write_settings
from tests.trials.bench.timing import PEERS, cost, longest_stall

AUTO, ONE_SIDE = {"auto": True}, {"sides": "one"}
dense_page = cache(paper.dense_page)


def load(sandbox, count, seconds_per_side):
    sandbox.scanner.seconds_per_side = seconds_per_side
    pages = [dense_page(number % 8) for number in range(count)]
    for image, _ in pages:
        sandbox.scanner.load(image)
    return pages


def words_found(file, truth):
    def words(text):
        return Counter(re.findall(r"\w+", text.lower()))

    return 100 * (words(pdf.text(file)) & words(truth)).total() / words(truth).total()


def ocrmypdf(sandbox):
    images, texts = zip(*load(sandbox, 8, 2), strict=True)
    with Running(sandbox, played=False, scanner=AUTO) as station:
        sandbox.patchwork.propose("warm_up@1").wait()
        time.sleep(2)
        cpu = processes.cpu_seconds(station.pid)
        action = sandbox.patchwork.propose("scan_document@1", ONE_SIDE)
        ours = sandbox.delivered / f"{action.wait(200).detail['record_id']}.pdf"
        cpu, wait = processes.cpu_seconds(station.pid) - cpu, action.reported_at - sandbox.scanner.log[-1].at
    raw, theirs = sandbox.folder / "raw.pdf", sandbox.folder / "theirs.pdf"
    images[0].save(raw, save_all=True, append_images=images[1:], resolution=300, quality=85)
    peer = cost(PEERS / "ocrmypdf", "--deskew", "--rotate-pages", "--output-type", "pdfa", raw, theirs)
    version = subprocess.run([PEERS / "ocrmypdf", "--version"], capture_output=True, text=True)
    sizes, truth = [file.stat().st_size / 8000 for file in (ours, theirs)], " ".join(texts)
    yield "OCRmyPDF", (version.stdout + version.stderr).strip()
    yield "CPU a page", f"{cpu / 8:.2f} s to {peer.cpu / 8:.2f} s: {peer.cpu / cpu:.1f}x less"
    yield "words found", f"{words_found(ours, truth):.1f}% to {words_found(theirs, truth):.1f}%"
    yield "last sheet to outcome", f"{wait:.2f} s to {peer.wall:.1f} s: {peer.wall / wait:.1f}x shorter"
    yield "size a page", f"{sizes[0]:.0f} kB to {sizes[1]:.0f} kB: {sizes[1] / sizes[0]:.1f}x smaller"


def feeding(sandbox):
    """From the first sheet's pull until the last is on disk, at 60 a minute."""
    load(sandbox, 30, 1)
    options = ["--source", "ADF", "--mode", "Color", "--resolution", "300", "--batch"]
    cost("scanimage", *options, cwd=sandbox.folder, env=environment(sandbox))
    theirs = (sandbox.folder / "out30.pnm").stat().st_mtime - sandbox.scanner.log[0].at
    first = len(sandbox.scanner.log)
    load(sandbox, 30, 1)
    with Running(sandbox, scanner=AUTO) as station:
        sandbox.patchwork.propose("scan_document@1", ONE_SIDE)
        while (counted := station.sees("counted"))["sheets"] < 30:
            pass
    ours = counted["at"] - sandbox.scanner.log[first].at
    yield "30 sheets with OCR running, to scanimage --batch", f"{ours:.1f} s to {theirs:.1f} s: {theirs / ours:.1%}"


def long_batch(sandbox):
    with Running(sandbox, scanner=AUTO) as station:
        station.sees("Idle")
        for count in (20, 200):
            load(sandbox, count, 0.5)
            longest_stall(station)
            action, peak = sandbox.patchwork.propose("scan_document@1", ONE_SIDE), 0
            while not action.outcome:
                peak = max(peak, processes.megabytes(processes.family(station.pid)))
                time.sleep(0.25)
            assert action.outcome.detail["pages"] == count
            seconds = action.reported_at - action.proposed_at
            yield (
                f"{count} pages",
                f"{seconds:.0f} s, peak {peak:.0f} MB, longest stall {longest_stall(station):.0f} ms",
            )


def scan_command(sandbox):
    for count in (4, 40):
        load(sandbox, count, 0.5)
        command = (
            KIOSK,
            "scan",
            sandbox.folder / f"{count}.pdf",
            "--sides",
            "one",
            "--config",
            write_settings(sandbox),
        )
        yield f"{count} pages at 120 a minute", f"{cost(*command, env=environment(sandbox)).wall:.1f} s"
