"""`session`, against a systemctl that keeps its state in files."""

import io
import os
import sys

import pytest
import typer

from kiosk import settings
from kiosk.cli import session
from kiosk.outcomes import KioskError

SYSTEMCTL = """#!/bin/sh
cd "${0%/*}"
case $1 in
  list-unit-files) [ -e absent ] || echo "$2 disabled" ;;
  enable) : >enabled ;;
  disable) rm -f enabled ;;
  start) [ ! -e broken ] || { echo "Job failed." >&2; exit 1; }; : >active ;;
  stop) rm -f active ;;
  is-enabled) [ -e enabled ] ;;
  is-active) if [ -e active ]; then echo active; else echo inactive; fi ;;
esac
"""


@pytest.fixture(autouse=True)
def systemd(tmp_path, monkeypatch):
    (tmp_path / "systemctl").write_text(SYSTEMCTL)
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(session, "SYSTEMD_RUNNING", tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(sys, "stdin", io.StringIO())


def test_on_and_off_act_now_and_at_boot(capsys):
    for state in ("on", "status", "off"):
        session.run_session(state)
    assert capsys.readouterr().out.splitlines() == [
        "Boot-to-kiosk is on. The session is running.",
        "Boot-to-kiosk is on. The session is running.",
        "Boot-to-kiosk is off. The session is not running.",
    ]


def test_in_an_image_it_is_only_enabled(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(session, "SYSTEMD_RUNNING", tmp_path / "missing")
    session.run_session("on")
    assert capsys.readouterr().out == "Boot-to-kiosk is on. The session is not running.\n"
    assert not (tmp_path / "active").exists()


def test_anyone_may_look_but_only_root_may_change(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    session.run_session("status")
    with pytest.raises(KioskError, match="sudo patchwork-kiosk session off"):
        session.run_session("off")


@pytest.mark.parametrize(("fault", "mend"), [("absent", r"\./dev deb"), ("broken", r"Job failed\. See `journalctl")])
def test_a_fault_names_its_mend_and_leaves_it_off(tmp_path, fault, mend):
    (tmp_path / fault).touch()
    with pytest.raises(KioskError, match=mend):
        session.run_session("on")
    assert not (tmp_path / "enabled").exists()


def test_a_person_is_asked_before_locking_a_machine_that_has_no_pin(tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal("n\n"))
    monkeypatch.setattr(settings, "SYSTEM_FILE", file := tmp_path / "kiosk.toml")
    file.write_text(connected := '[patchwork]\napi_key_file = "key"\nsubject = "desk"\n')
    with pytest.raises(typer.Abort):
        session.run_session("on")
    assert not (tmp_path / "enabled").exists()
    file.write_text(f'{connected}[staff]\npin_file = "staff-pin"')
    session.run_session("on")
    assert (tmp_path / "active").exists()
