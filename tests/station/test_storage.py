"""A wrong clock, a damaged database, a full disk, and what is erased when."""

import errno
import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

import pytest

from kiosk import files
from kiosk.api import Choice, Closing, Notice
from kiosk.api.views import DeclineReason
from kiosk.outcomes import Code
from kiosk.patchwork import clock
from kiosk.records import damage, erasure, export
from kiosk.records.database import Database
from kiosk.records.search import Search
from tests.support.world import World

DAY = 86_400
FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def world(tmp_path):
    with World(tmp_path, delivery={"url": "http://127.0.0.1/deliveries"}) as world:
        world.start()
        yield world


def signed(world, **args):
    world.sign(action := world.propose(**args))
    world.outcome(action)
    world.wait(3)
    return action


def days_later(world, days):
    world.cut_power()
    world.api.clock_offset = days * DAY
    world.start()
    world.wait(5)


def station_clock_at(year):
    class Wrong(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(year, 1, 1, tzinfo=zone)

    return mock.patch.object(clock, "datetime", Wrong)


def test_a_record_names_its_subject_until_it_is_erased(world):
    action = signed(world, signer_name="Ann Example")
    assert world.record(action).subject == {"person": "Ann Example", "document": "doc0"}
    days_later(world, 31)
    assert b"Ann Example" not in world.everything_stored()


def test_retention_waits_for_a_checked_clock(world):
    action = signed(world)
    world.api.outage = True
    with station_clock_at(2099):
        days_later(world, 0)
        world.api.outage = False
        world.wait(60)
    assert world.record(action).pdf.exists()


def test_a_delivery_in_1970_is_not_taken_for_an_old_one(world):
    world.delivery_is_down = True
    action = signed(world)
    world.api.outage, world.delivery_is_down = True, False
    with station_clock_at(1970):
        days_later(world, 0)
    assert world.record(action).delivery == "done"
    world.api.outage = False
    for days, kept in ((0, True), (31, False)):
        days_later(world, days)
        assert world.record(action).pdf.exists() is kept


def test_a_step_that_waits_for_the_true_time_frees_the_screen(world):
    timed = world.propose(instructions="timed")
    world.wait_for(lambda: world.shows(timed), 3)
    world.api.outage = True
    with station_clock_at(1970):
        world.restart()
        world.sign(timed)
        world.wait(1)
        assert isinstance(world.person.view, Closing)
        world.wait(60)
        assert world.record(timed).state == "open" and type(world.person.view).__name__ == "Idle"
        world.api.outage = False
        at = datetime.fromisoformat(world.outcome(timed, 20)["at"])
    assert abs(at - datetime.now(UTC)) < timedelta(minutes=10)


def test_a_moment_from_before_a_reboot_stays_unchecked(world):
    moment = clock.Moment(datetime(1970, 1, 1, tzinfo=UTC), "another boot", 5)
    world.wait(2)
    assert not world.loop.run_until_complete(world.station.environment.clock.settled(moment)).checked


def test_retention_spares_a_record_that_a_waiting_action_names(world):
    needed, other = signed(world), signed(world)
    world.cut_power()
    later = world.propose(from_record=world.record(needed).id)
    world.api.add_threads(1000)  # so that it is found only after housekeeping could have begun
    first = world.propose()
    days_later(world, 31)
    world.sign(first)
    world.wait_for(lambda: world.shows(later), 30)
    world.propose(document_id="missing")
    world.sign(world.propose(), 25)
    world.wait_for(lambda: world.record(other).purged, 5)
    world.sign(later)
    assert "sha256" in world.outcome(later)


@pytest.mark.parametrize("cancelled", [False, True])
def test_pages_that_a_person_did_not_want_kept_are_erased_after_a_day(world, cancelled):
    world.sign(action := world.propose(instructions="review"))
    world.answer(Notice, Choice.DECLINE if cancelled else Choice.GO)
    if cancelled:
        world.answer(DeclineReason, Code.DECLINED)
    world.wait(10)
    days_later(world, 0.9)
    assert b"a removed page" in world.everything_stored() and world.record(action).has_pdf
    days_later(world, 1.1)
    assert b"a removed page" not in world.everything_stored()
    assert world.record(action).pdf.exists() is world.record(action).has_pdf is not cancelled
    assert (b"insurance" in world.everything_stored()) is not cancelled


@pytest.mark.parametrize("withdrawn", [False, True])
def test_removed_pages_stay_for_a_day_when_no_page_is_left(world, tmp_path, withdrawn):
    world.person.timeout = 10
    world.sign(action := world.propose(instructions="remove all"))
    if withdrawn:
        world.api.withdraw(action)
    world.wait(20)
    days_later(world, 0.9)
    record = world.record(action)
    assert record.summary == ("withdrawn" if withdrawn else "timed_out")
    assert [file.read_bytes() for file in export.copy_all(world.records, record, tmp_path)] == [b"a removed page"]
    assert b"a working file" not in world.everything_stored()
    days_later(world, 1.1)
    assert b"a removed page" not in world.everything_stored()


def test_an_action_that_cannot_begin_is_not_shown_under_the_last_persons_name(world):
    world.sign(earlier := world.propose(signer_name="Ann Example"))
    world.outcome(earlier)
    with mock.patch.object(world.records, "free_bytes", return_value=0):
        assert world.outcome(world.propose(signer_name="Bob Sample"))["code"] == "storage_error"
    world.wait(1)
    assert (world.person.view.ending, world.person.subject) == ("storage_error", None)


def essentials(records):
    return {each.id: (each.key, each.args, each.sha256, each.outcome, each.report, each.delivery) for each in records}


def truncate(file):
    os.truncate(file, 5000)


def garble_the_middle(file):
    with file.open("r+b") as opened:
        opened.seek(4096)
        opened.write(b"\xff" * (file.stat().st_size - 4096))


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("harm", [lambda file: file.write_bytes(b""), os.unlink, truncate, garble_the_middle])
def test_a_damaged_database_is_set_aside_and_rebuilt(world, harm, running):
    done = signed(world, parts=2)
    world.delivery_is_down = True
    world.sign(unreported := world.propose())
    world.api.outage = True
    world.wait(8)
    before = world.records.recent(9)
    if not running:
        world.cut_power()
    harm(world.records.table.database.file)
    if not running:
        world.start()
    world.wait_for(lambda: world.station.status.damage, 920)
    assert "4 record(s) were rebuilt" in world.station.status.damage
    assert essentials(world.records.recent(9)) == essentials(before)
    assert world.records.recent(9, Search("insurance")) == [world.record(unreported)]
    assert damage.databases(world.records.data_dir)
    world.api.outage = world.delivery_is_down = False
    assert world.outcome(unreported, 60) == before[0].outcome.detail
    world.wait_for(lambda: before[0].id in world.delivered and not world.records.outgoing(), 40)
    assert len(done.posts) == 1 and max(world.confirmed.values()) == 1
    erasure.erase(world.records, world.record(unreported))
    assert b"insurance" not in world.everything_stored()


def test_a_database_from_an_old_backup_gets_the_later_records(world, tmp_path):
    signed(world)
    shutil.copy(world.records.table.database.file, tmp_path / "backup")
    later = signed(world)
    world.cut_power()
    shutil.copy(tmp_path / "backup", world.records.table.database.file)
    days_later(world, 0)
    assert world.record(later).outcome == later.outcome and "1 record(s)" in world.station.status.damage


def test_records_that_cannot_be_read_show_in_the_status(world):
    with mock.patch.object(Database, "read", side_effect=OSError(errno.EIO, "Input/output error")):
        action = world.propose()
        world.wait(5)
        assert world.station.status.storage_error == "Input/output error" and not action.posts
    world.sign(action)
    world.wait(4)
    assert world.station.status.storage_error is None


def full_disk(monkeypatch, until=lambda: False):
    """Nothing but the step's own PDF can be written."""
    write, replacing = Database.write, files.replacing

    def failing(real, spared):
        def call(target, *rest):
            if not (until() or spared(target)):
                raise FULL
            return real(target, *rest)

        return call

    monkeypatch.setattr(Database, "write", failing(write, lambda _: False))
    monkeypatch.setattr(files, "replacing", failing(replacing, lambda file: file.suffix == ".pdf"))


def test_the_reserve_lets_a_result_be_stored_on_a_full_disk(world, monkeypatch):
    action, reserve = world.propose(), world.records.data_dir / "reserve"
    world.wait_for(lambda: world.shows(action), 3)
    assert reserve.stat().st_blocks * 512 >= 2**20
    full_disk(monkeypatch, until=lambda: not reserve.exists())
    world.sign(action)
    assert "sha256" in world.outcome(action)


@pytest.mark.parametrize("retried", [True, False])
def test_a_result_waits_for_space_and_its_record_is_closed_truthfully(world, monkeypatch, retried):
    action = world.propose()
    world.wait_for(lambda: world.shows(action), 3)
    full_disk(monkeypatch)
    world.sign(action)
    world.answer(Notice, Choice.GO)
    if not retried:
        world.answer(Notice, Choice.DECLINE)
        assert world.outcome(action)["code"] == "storage_error"
        world.wait(60)
    monkeypatch.undo()
    if retried:
        world.answer(Notice, Choice.GO)
    world.wait(20)
    record = world.record(action)
    assert (record.outcome, record.report, record.has_pdf) == (action.outcome, "accepted", True)
    assert (record.summary, record.id in world.delivered) == ("occurred" if retried else "storage_error", retried)
    assert len(action.posts) == world.confirmed["doc0"] == 1


def test_all_that_an_outcome_rests_on_is_synced_before_it_is_posted(world, monkeypatch):
    """A power cut keeps a file only if its content was synced, and its folder too once the file had its name."""
    synced, fsync, at_posting = set(), os.fsync, []

    def note(descriptor):
        fsync(descriptor)
        path = Path(f"/proc/self/fd/{descriptor}").readlink()
        synced.update(path.iterdir() if path.is_dir() else [path.stat().st_ino])

    monkeypatch.setattr(os, "fsync", note)
    world.intercept = lambda request: request.url.path.endswith("/outcome") and at_posting.append(set(synced))
    record = world.record(signed(world))
    for file in (record.pdf, record.manifest):
        assert {file.stat().st_ino, file, record.folder, record.folder.parent} <= at_posting[0]
    assert world.records.table.database.read("PRAGMA synchronous") == [{"synchronous": 2}]
