"""`doctor --live` from start to end, with an admin at the end of a pipe and a real X server."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager

from kiosk.sandbox import paper
from kiosk.sandbox.scanner import Fault
from kiosk.ui.staff.input_trial import TARGETS
from tests.support.running import KIOSK, environment, write_settings

WIDTH, HEIGHT = 800, 480  # of the display


class Admin:
    def __init__(self, doctor, report):
        self.doctor, self._report = doctor, report

    def is_asked(self, pattern):
        """Reads up to the next question, which must match."""
        said = ""
        while not (line := self.doctor.stderr.readline()).startswith("Press Enter"):
            assert line, said
            said += line
        found = re.search(pattern, said, re.DOTALL)
        assert found, said
        return found[0]

    def answers(self, text=""):
        print(text, file=self.doctor.stdin, flush=True)

    def skips(self, *patterns):
        for pattern in patterns:
            self.is_asked(pattern)
            self.answers("s")

    def findings(self):
        self.doctor.communicate(timeout=90)
        self.report = self._report.read_text()
        return {check["check"]: check for check in json.loads(self.report)["checks"]}


@contextmanager
def live_doctor(sandbox, **env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    report = sandbox.folder / "report.json"
    command = [KIOSK, "doctor", "--live", "--report", report, "--config", write_settings(sandbox)]
    with subprocess.Popen(command, env=environment(sandbox) | env, **pipes) as doctor:
        try:
            yield Admin(doctor, report)
        finally:
            doctor.kill()


def tap_targets(display):
    words = ["search", "--sync", "--onlyvisible", "--name", "Patchwork Kiosk"]
    for across, down in TARGETS:
        words += ["mousemove", "--sync", str(round(across * WIDTH)), str(round(down * HEIGHT)), "click", "1"]
    subprocess.run(["xdotool", *words], env=os.environ | display, check=True, timeout=60)


def load(scanner, sheets):
    scanner.empty()
    for _ in range(sheets):
        scanner.load(paper.named_page("Ann Private"))


def test_every_trial_passes_and_the_report_holds_nothing_personal(sandbox, display, tmp_path):
    visitor = sandbox.patchwork.propose("collect_signature@1", {"document_id": "x", "signer_name": "Ann Private"})
    scanner, scratch = sandbox.scanner, tmp_path / "scratch"
    scratch.mkdir()
    with live_doctor(sandbox, TMPDIR=str(scratch), **display) as admin:
        admin.is_asked("finger")
        admin.answers()
        tap_targets(display)
        admin.skips("ok +touch.*pen")
        trial = sandbox.patchwork.propose("collect_signature@1", {"station": admin.is_asked(r"doctor-\d+")})
        admin.answers()
        admin.is_asked("two printed sheets")
        admin.answers()
        admin.is_asked("found no paper.*two printed sheets")
        load(scanner, 2)
        admin.answers()
        admin.is_asked("open the feeder's cover")
        load(scanner, 2)
        scanner.arm(Fault.JAM, 2)
        admin.answers()
        admin.is_asked("put the second sheet back")
        scanner.clear()
        admin.answers()
        found = admin.findings()
    assert [name for name, check in found.items() if not check["ok"]] == ["pen"] and admin.doctor.returncode == 0
    assert {"touch", "round_trip", "scan"} < set(found) and "paper_jam at sheet 2" in found["jam"]["detail"]
    assert trial.outcome.state == "failed" and not visitor.posts
    assert not re.search(f"Private|{re.escape(sandbox.patchwork.mint_secret)}", admin.report)
    assert not list(scratch.glob("kiosk-*"))


def test_a_feeder_that_hides_the_jam_fails(sandbox):
    with live_doctor(sandbox) as admin:
        admin.skips("finger", "pen", "doctor-", "two printed sheets")
        admin.is_asked("open the feeder's cover")
        load(sandbox.scanner, 1)
        admin.answers()
        assert admin.findings()["jam"]["detail"] == "No fault was reported, and 1 of 2 sheets came through."
    assert admin.doctor.returncode == 1


def test_a_fault_is_told_before_the_trials_and_stopping_keeps_the_report(sandbox):
    sandbox.patchwork.outage = True
    with live_doctor(sandbox) as admin:
        admin.skips("finger", "pen")
        admin.is_asked("FAIL +credentials.*doctor-")
        admin.doctor.send_signal(signal.SIGINT)
        admin.doctor.wait(30)
        found = admin.findings()
    assert (found["credentials"]["ok"], found["doctor"]["ok"], found["disk"]["ok"]) == (False, False, True)
