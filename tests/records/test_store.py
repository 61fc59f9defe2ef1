import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from kiosk.outcomes import KioskError, Outcome
from kiosk.records import database
from kiosk.records.store import Records

NOW = datetime(2027, 1, 1, tzinfo=UTC)
ACTION = {"thread_id": "t", "run_id": "r", "tool_call_id": "c", "patch_ref": "scan_document@1", "args": {"a": "ü"}}


@pytest.fixture
def records(tmp_path):
    records = Records(tmp_path / "data")
    with records.owned():
        yield records


def test_an_action_has_one_record_and_one_outcome(records):
    record = records.begin(ACTION, NOW)
    first = records.decide(record, Outcome("failed", {"code": "declined"})).outcome
    records.capture(record, {"sha256": "0"}, deliver=True)
    records.withdraw(record.key, NOW)
    assert records.decide(records.begin(ACTION, NOW), Outcome("occurred", {})).outcome == first
    assert [(found.id, found.state, found.args) for found in records.recent(9)] == [(record.id, "decided", {"a": "ü"})]


def test_a_withdrawn_record_can_come_back(records):
    record = records.begin(ACTION, NOW)
    records.withdraw(record.key, NOW)
    assert records.unfinished() == []
    assert records.begin(ACTION, NOW) == record


def test_one_station_per_private_folder(records):
    assert records.data_dir.stat().st_mode & 0o077 == 0
    with pytest.raises(KioskError, match="Another station"), Records(records.data_dir).owned():
        pass


def test_reading_creates_nothing(tmp_path):
    assert Records(tmp_path).recent(5) == []
    assert list(tmp_path.iterdir()) == []


def test_version_1_opens_whole_through_later_migrations(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "records.sqlite3")) as connection:
        connection.executescript(Path(__file__).with_name("version_1.sql").read_text())
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "CREATE TABLE later (a);"])
    (waiting,) = Records(tmp_path).outgoing()
    assert waiting.outcome == Outcome("failed", {"code": "declined"})
    monkeypatch.undo()
    with pytest.raises(KioskError, match="newer"):
        Records(tmp_path).recent(1)


def test_a_damaged_database_is_an_error_of_the_disk(tmp_path):
    (tmp_path / "records.sqlite3").write_bytes(b"x" * 5000)
    with pytest.raises(OSError, match="not a database"):
        Records(tmp_path).recent(1)
