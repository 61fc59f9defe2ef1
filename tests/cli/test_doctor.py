"""`doctor`'s own checks, and how it judges taps."""

import json
import re
from unittest import mock

import pytest
import qasync
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from kiosk.cli.doctor import encryption, examination, findings, live
from kiosk.outcomes import KioskError
from kiosk.records import damage
from kiosk.station import mounts
from kiosk.ui.staff.input_trial import TARGETS, InputTrial
from tests.support.running import kiosk, write_settings
from tests.support.steps import FaultyService

SIGNING_ONLY = {"station": {"steps": ["collect_signature"]}}


def test_one_token_and_one_listing_serve_three_checks_and_a_rebuild_is_shown(sandbox):
    damage.write_note(sandbox.folder / "data", damage.Note(at="then", cause="torn", recovered=3, unreadable=0))
    ran = kiosk("doctor", "--json", "--config", write_settings(sandbox, **SIGNING_ONLY), sandbox=sandbox)
    (fault,) = (check for check in json.loads(ran.stdout)["checks"] if not check["ok"])
    assert ran.returncode == 1 and "3 record(s) were rebuilt" in fault["detail"] and "damaged" in fault["mend"]
    assert [request.path.rpartition("/")[2] for request in sandbox.patchwork.requests] == ["mint", "threads"]


async def test_a_service_that_cannot_list_its_checks_is_a_finding():
    service = FaultyService(mock.Mock())
    (check,) = examination.checks_of(service, service.checks)
    finding = await findings.run_check(check, 1)
    assert (finding.check, finding.ok) == ("FaultyService", False) and "ZeroDivisionError" in finding.detail


def test_the_report_names_no_user():
    report = findings.report([findings.Finding("settings", True, "/home/ann/.config/kiosk.toml and /media/ann/stick")])
    assert "ann" not in json.loads(report)["checks"][0]["detail"]


@pytest.mark.qt
@pytest.mark.parametrize(
    ("offset", "taps", "verdict"), [(5, 5, "5 px off.*mouse"), (70, 5, "70 pix"), (0, 2, "2 of 5")]
)
async def test_taps_are_measured_against_their_targets(offset, taps, verdict):
    trial = InputTrial()
    trial.resize(1000, 800)
    trial.show()
    for _ in TARGETS[:taps]:
        at = trial.target.toPoint() + QPoint(offset, 0)
        await qasync.asyncWrap(QTest.mouseClick, trial, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, at)
    trial.close()
    if offset == 5:
        assert re.search(verdict, live.judge_taps("finger", trial.taps))
    else:
        with pytest.raises(KioskError, match=verdict):
            live.judge_taps("finger", trial.taps)


@pytest.mark.parametrize(
    ("kind", "names", "encrypted"),
    [
        ("ext4", {"": "CRYPT-LUKS2-1"}, True),
        ("ext4", {"": "LVM-1", "slaves/a": "CRYPT-LUKS2-1"}, True),
        ("ext4", {"": "LVM-1", "slaves/a": "CRYPT-LUKS2-1", "slaves/b": "mpath"}, False),
        ("ext4", {"": "CRYPT-VERITY-1"}, False),
        ("ecryptfs", {}, True),
        ("overlay", {}, None),
    ],
)
def test_an_encrypted_disk_is_known_from_the_kernels_tables(tmp_path, monkeypatch, kind, names, encrypted):
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mountinfo")
    monkeypatch.setattr(encryption, "BLOCK_DEVICES", tmp_path)
    mounts.MOUNTS.write_text(f"20 1 253:1 / / rw shared:1 - {kind} none rw\n")
    for below, name in names.items():
        (folder := tmp_path / "253:1" / below / "dm").mkdir(parents=True)
        (folder / "uuid").write_text(name)
    assert encryption.is_encrypted(tmp_path) is encrypted
