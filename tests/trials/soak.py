"""`./dev soak [STEPS]`: one station process through mixed steps and faults. Nothing may pile up."""

import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from kiosk.sandbox import paper
from kiosk.sandbox.server import Sandbox
from tests.support import processes
from tests.support.running import Running

SIGN = ("collect_signature@1", {"document_id": "visitor-agreement", "signer_name": "Sample Visitor"})
SCAN = ("scan_document@1", {"sides": "one"})


class Day:
    """Each method plays one step, and returns its action and the outcome that it must have."""

    def __init__(self, sandbox, station):
        self.api, self.scanner, self.station = sandbox.patchwork, sandbox.scanner, station
        self.page = paper.named_page("ALPHA")

    def signature(self):
        action = self.api.propose(*SIGN)
        self.station.enter_on("Welcome", "Reading")
        self.station.sees("Signing")
        self.station.do("sign", "press Return")
        return self._close(action, "occurred")

    def scan(self):
        self.scanner.load(self.page)
        action = self.api.propose(*SCAN)
        self.station.enter_on("LoadPaper", "Review")
        return self._close(action, "occurred")

    def jam(self):
        self.scanner.load(self.page)
        self.scanner.jam()
        action = self.api.propose(*SCAN)
        self.station.enter_on("LoadPaper")
        self.station.sees("Problem")
        self.scanner.clear()
        self.station.do("press Return")
        self.station.enter_on("Review")
        return self._close(action, "occurred")

    def declined(self):
        action = self.api.propose(*SIGN)
        self.station.sees("Welcome")
        self.station.do("press Escape")
        self.station.enter_on("Why")
        return self._close(action, "declined")

    def withdrawn(self):
        action = self.api.propose(*SIGN)
        self.station.enter_on("Welcome")
        self.station.sees("Reading")
        self.api.withdraw(action)
        return self._close(action, None)

    def missing_document(self):
        return self._close(self.api.propose(SIGN[0], {"document_id": "missing"}), "document_not_found")

    def unknown_patch(self):
        return self.api.propose("print_badge@1"), "no_handler"

    def _close(self, action, expected):
        self.station.enter_on("Closing")
        return action, expected


MIX = {
    "signature": 30,
    "scan": 25,
    "jam": 5,
    "declined": 15,
    "withdrawn": 3,
    "missing_document": 10,
    "unknown_patch": 12,
}


def measure(station, temporary, data):
    family = processes.family(station.pid)
    return {
        "station MB": processes.megabytes(family[:1], "Rss"),
        "all processes MB": processes.megabytes(family, "Rss"),
        "open files": len(list(Path(f"/proc/{station.pid}/fd").iterdir())),
        "child processes": len(family) - 1,
        "temporary files": len([*temporary.iterdir(), *data.glob("records/*/sides"), *data.glob("records/*/work")]),
    }


def main(steps=2000):
    steps, chance, samples, played = int(steps), random.Random(1), [], []
    with tempfile.TemporaryDirectory() as folder, Sandbox(Path(folder)) as sandbox:
        (temporary := sandbox.folder / "tmp").mkdir()
        settings = {"patchwork": {"poll_seconds": 0.1}, "scanner": {"resolution": 100}}
        with Running(sandbox, env={"TMPDIR": str(temporary)}, **settings) as station:
            station.sees("Idle")
            day = Day(sandbox, station)
            sandbox.patchwork.flakiness = 0.02
            for step, kind in enumerate(chance.choices(list(MIX), list(MIX.values()), k=steps), 1):
                played.append(getattr(day, kind)())
                if step % max(steps // 50, 1) == 0:
                    time.sleep(2.2)  # a lull at the desk, in which the station puts its files away
                    samples.append(measure(station, temporary, sandbox.folder / "data"))
                    print(f"\rstep {step}: {samples[-1]}", end="", file=sys.stderr)
            told = [(expected, expected and action.wait(60)) for action, expected in played]
    wrong = [outcome for expected, outcome in told if outcome and outcome.detail.get("code", "occurred") != expected]
    print(f"\n{steps} steps: {dict(Counter(str(expected) for expected, _ in told))}, {len(wrong)} wrong outcomes")
    grown = []
    for name in samples[0]:
        early, late = (statistics.median(sample[name] for sample in part) for part in (samples[5:15], samples[-10:]))
        print(f"{name:18} {early:7.1f} after warm-up, {late:7.1f} at the end")
        grown += [name] if late > (early * 1.1 if "MB" in name else early + 2) else []
    print(f"Grew: {', '.join(grown) or 'nothing'}")
    return bool(wrong or grown)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
