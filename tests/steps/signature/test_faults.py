"""A signature outlasts power cuts, an unchecked clock and a full disk."""

import asyncio
import errno
import json
import shutil
import time
from datetime import UTC, datetime

import pytest

from kiosk import files
from kiosk.api import Choice
from kiosk.api.views import DeclineReason, Greeting
from kiosk.outcomes import Code
from kiosk.patchwork import clock
from kiosk.signing.service import SigningService
from kiosk.steps.signature import views
from kiosk.steps.signature.flow import CollectSignature
from tests.steps.signature.signer import AGREEMENT, PACKET, Run, failure_of, held, sign
from tests.support import pdf

VERSION_1 = {
    "mark": {"strokes": [[[10, 40, 3], [60, 5, 3], [110, 45, 3], [170, 10, 3]]]},
    "evidence": {
        "document_id": "visitor-agreement",
        "signer_name": "Sample Visitor",
        "consent": "I agree.",
        "language": "en",
        "method": "drawn",
        "station": "Desk 1",
        "run_id": "run-1",
        "tool_call_id": "call-1",
        "shown_at": "2026-12-30T12:03:00Z",
        "signed_at": "2026-12-30T12:04:00Z",
        "station_clock_at": None,
    },
    "copy_requested": True,
}


@pytest.fixture
def stage(stage):
    stage.context = Run()
    stage.clock.observe(datetime.now(UTC))
    return stage


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


async def test_the_signature_is_on_disk_before_it_is_sealed(stage, sandbox, monkeypatch):
    at_the_cut = stage.folder.with_name("at-the-cut")

    async def cut_power(*_):
        shutil.copytree(stage.folder, at_the_cut)
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(SigningService, "seal_sitting", cut_power)
        await sign(stage.begin(CollectSignature, **PACKET))
        await asyncio.wait([stage.task])
    (sandbox.documents / "intake-packet.pdf").unlink()
    stage.folder = at_the_cut
    person = stage.begin(CollectSignature, **PACKET)
    result = await stage.result()
    assert all(view.on for view in person.seen) and "Zoë’s ear" in pdf.text(result.pdf)
    assert (await stage.step.signing.verify(result.pdf)).ok
    assert not isinstance(stage.step.closing(result), views.Closing)  # someone else may be at the desk by now


async def test_a_signature_confirmed_under_format_version_1_is_sealed(stage, sandbox):
    work = files.make_folder(stage.folder / "work")
    original = shutil.copy(sandbox.documents / "visitor-agreement.pdf", work / "original.pdf")
    evidence = VERSION_1["evidence"] | {"original_sha256": files.sha256(original)}
    (work / "confirmed.json").write_text(json.dumps(VERSION_1 | {"evidence": evidence}))
    stage.begin(CollectSignature, **AGREEMENT, field="misspelt")
    result = await stage.result()
    assert result.manifest["evidence"].items() >= evidence.items() and result.detail["copy_requested"]
    assert result.detail["signed_at"] == "2026-12-30T12:04:00Z" and "pages_viewed" not in result.detail
    assert (await stage.step.signing.verify(result.pdf)).ok


async def test_ink_waits_for_the_true_time_and_is_dated_in_the_stations_zone(stage, monkeypatch, request):
    request.addfinalizer(time.tzset)
    stage.clock = clock.Clock()
    await sign(stage.begin(CollectSignature, **PACKET))
    await stage.context.released.wait()
    assert not stage.step.pdf.exists()
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-10")
        time.tzset()
        stage.clock.observe(datetime(2031, 5, 6, 20, 30, tzinfo=UTC))
        result = await stage.result()
    assert result.detail["signed_at"].startswith("2031-05-06T20:") and "time_checked" not in result.detail
    assert held(result.pdf)["patient_date"] == "07/05/2031"


async def test_a_time_that_can_never_be_checked_is_said_to_be_unchecked(stage, monkeypatch):
    stage.clock = clock.Clock()
    await sign(stage.begin(CollectSignature, **AGREEMENT))
    await stage.context.released.wait()
    await stage.interrupt()
    monkeypatch.setattr(clock, "_boot_id", lambda: "after a reboot")
    stage.clock.observe(datetime.now(UTC))
    stage.begin(CollectSignature, **AGREEMENT)
    result = await stage.result()
    assert result.detail["time_checked"] is result.manifest["evidence"]["time_checked"] is False


@pytest.mark.parametrize("somebody_comes", [True, False])
async def test_a_full_disk_loses_no_signature(stage, monkeypatch, somebody_comes):
    person = stage.begin(CollectSignature, **AGREEMENT)
    await person.sees(Greeting)
    with monkeypatch.context() as patch:
        patch.setattr(files, "write", full_disk)
        await sign(person)
        await person.answers(views.SavingFailed, Choice.GO)
        await person.sees(views.SavingFailed)
        if not somebody_comes:
            await person.walks_away_from(views.SavingFailed)
            failure = await failure_of(stage)
            assert (failure.code, failure.facts) == (Code.STORAGE_ERROR, {"signature_kept": True})
    if somebody_comes:
        person.answer(Choice.GO)
        result = await stage.result()
    else:
        step = stage.step
        result = await CollectSignature(step.environment, None, step.folder, step.args, step.key).salvage()
    assert result.manifest["typed_name"] == "Sample Visitor" and (await stage.step.signing.verify(result.pdf)).ok


async def test_a_signature_that_is_taken_back_at_a_full_disk_is_never_sealed(stage, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SigningService, "seal_sitting", full_disk)
        await sign(person := stage.begin(CollectSignature, **AGREEMENT))
        await person.answers(views.SavingFailed, Choice.DECLINE)
        await person.answers(DeclineReason, Code.WANTS_PAPER)
        assert (await failure_of(stage)).code is Code.WANTS_PAPER
    assert await stage.step.salvage() is None
