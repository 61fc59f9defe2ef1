"""`./dev crash [KILLS]`: kills the real station at random moments of scans and signatures, with a flaky API.

The person does what the screen says, so each PDF must hold exactly the sheets that were brought, in order.
"""

import json
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from kiosk import files
from kiosk.sandbox import paper
from kiosk.sandbox.server import Sandbox
from tests.support import pdf
from tests.support.running import Running

NAMES = ["ALPHA", "BRAVO", "CHARLIE", "DELTA"]
SHEETS = [["ALPHA", "BRAVO"], ["CHARLIE"], ["DELTA"]]


class Trial:
    def __init__(self, sandbox):
        self.sandbox, self.api = sandbox, sandbox.patchwork
        self.pages = {name: paper.named_page(name) for name in NAMES}
        self.action, self.counted, self.signed = None, 0, False
        self.faults, self.killed_on = [], Counter()
        self.screen, self.kills_of_this_action = None, 0
        self.api.flakiness = 0.2
        sandbox.scanner.seconds_per_side = 0.15

    def propose_when_free(self):
        if self.action is None or self.action.outcome:
            self.counted, self.signed, self.kills_of_this_action = 0, False, 0
            if len(self.api.actions) % 2:
                self.action = self.api.propose("scan_document@1")
            else:
                self.action = self.api.propose("collect_signature@1", {"document_id": "visitor-agreement"})

    def put_back_from(self, sheet):
        self.sandbox.scanner.empty()
        for sides in SHEETS[sheet - 1 :]:
            self.sandbox.scanner.load(*(self.pages[name] for name in sides))

    def react(self, station, event):
        kind = self.screen = event["event"]
        if kind == "counted":
            self.counted, self.screen = event["sheets"], "Feeding"
        elif kind in ("LoadPaper", "Problem"):
            kept = event.get("sheets_kept", 0)
            if kept < self.counted:
                self.faults.append(f"{self.action.run_id}: the screen counted {self.counted} sheets, {kept} are left")
            self.put_back_from(kept + 1)
        elif kind == "Welcome" and self.signed:
            self.faults.append(f"{self.action.run_id}: a stored signature was asked for again")
        elif kind == "Signing":
            station.do("sign")
        if kind in ("LoadPaper", "Problem", "Review", "Welcome", "Reading", "Signing", "Closing"):
            station.do("press Return")

    def live(self, seconds, keep_proposing=True):
        settings = {"patchwork": {"poll_seconds": 0.2}, "scanner": {"resolution": 150}}
        with Running(self.sandbox, **settings) as station:
            self.screen = station.sees("Idle")["event"]
            deadline, waiting = time.monotonic() + 60, True
            while time.monotonic() < deadline and (keep_proposing or not self.action.outcome):
                if keep_proposing:
                    self.propose_when_free()
                if event := station.next_event(min(0.02, deadline - time.monotonic())):
                    self.react(station, event)
                if waiting and self.screen != "Idle":  # the time runs from the start of a step
                    deadline, waiting = time.monotonic() + seconds, False
        while event := station.next_event(0):
            self.counted = event["sheets"] if event["event"] == "counted" else self.counted
        self.killed_on[self.screen] += keep_proposing
        self.kills_of_this_action += 1
        stored = self.sandbox.folder.glob("data/records/*/work/confirmed.json")
        self.signed |= any(json.loads(file.read_text())["evidence"]["run_id"] == self.action.run_id for file in stored)

    def judge(self):
        for action in self.api.actions:
            if not action.outcome or action.outcome.state != "occurred":
                self.faults.append(f"{action.run_id}: ended as {action.outcome}")
                continue
            detail = action.outcome.detail
            if any(post != action.posts[0] for post in action.posts):
                self.faults.append(f"{action.run_id}: two different outcomes")
            file = self.sandbox.delivered / f"{detail['record_id']}.pdf"
            if not file.exists() or files.sha256(file) != detail["sha256"]:
                self.faults.append(f"{action.run_id}: occurred without its file")
            elif "pages" in detail and (detail["pages"], found := pdf.page_names(file, NAMES)) != (4, NAMES):
                self.faults.append(f"{action.run_id}: holds {found}")


def main(kills=300):
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder, Sandbox(Path(folder)) as sandbox:
        trial = Trial(sandbox)
        for kill in range(1, int(kills) + 1):
            trial.live(chance.uniform(0, 2 + trial.kills_of_this_action))  # so that slow machines get through too
            print(
                f"\rkill {kill}, action {len(trial.api.actions)}, {len(trial.faults)} faults", end="", file=sys.stderr
            )
        trial.api.flakiness = 0
        trial.live(120, keep_proposing=False)
        trial.judge()
        errors = Counter(line[30:] for line in (sandbox.folder / "station.log").open() if '"error"' in line)
    print(f"\n{kills} kills during {len(trial.api.actions)} actions, on these screens: {dict(trial.killed_on)}")
    print(*trial.faults, *errors, f"{len(trial.faults)} faults", sep="\n")
    return bool(trial.faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
