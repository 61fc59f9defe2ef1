import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from kiosk import files
from kiosk.outcomes import KioskError, Outcome
from kiosk.records import erasure, schema
from kiosk.records.record import REMOVED, ROW_COPY, TEXT
from kiosk.records.search import Search
from kiosk.records.store import Records
from tests.support.running import kiosk

NOW = datetime(2027, 1, 1, tzinfo=UTC)
ACTION = {"thread_id": "t", "run_id": "r", "tool_call_id": "c", "patch_ref": "scan_document@1", "args": {"a": "ü"}}


@pytest.fixture
def records(tmp_path):
    records = Records(tmp_path / "data")
    with records.owned():
        yield records


def finished(records, args, text, now=NOW, **action):
    record = records.begin(ACTION | {"run_id": json.dumps(len(records.recent(99))), "args": args} | action, now)
    files.write(files.make_folder(record.folder) / TEXT, text.encode())
    files.write(record.pdf, b"%PDF " + text.encode())
    files.write(record.manifest, b"{}")
    detail = {"sha256": files.sha256(record.pdf), "pages": 2, "text_excerpt": text}
    records.capture(record, detail, [], deliver=True)
    records.reported(records.decide(records.get(record.id), Outcome("occurred", detail), now), None, now)
    return records.get(record.id)


def test_an_action_has_one_record_and_one_outcome(records):
    record = records.begin(ACTION, NOW)
    first = records.decide(record, Outcome("failed", {"code": "declined"}), NOW).outcome
    records.capture(record, {"sha256": "0"}, [{"sha256": "1"}], deliver=True)
    records.withdraw(record.key, NOW)
    assert records.decide(records.begin(ACTION, NOW), Outcome("occurred", {}), NOW).outcome == first
    assert [(found.id, found.state, found.args) for found in records.recent(9)] == [(record.id, "decided", {"a": "ü"})]


def test_the_database_itself_refuses_to_change_an_outcome(records):
    finished(records, {}, "")
    with closing(sqlite3.connect(records.table.database.file)) as other, pytest.raises(sqlite3.Error, match="never"):
        other.execute("UPDATE records SET outcome = '{}'")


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


def test_a_newer_database_is_refused_and_left_alone(records, monkeypatch):
    finished(records, {}, "")
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    with pytest.raises(KioskError, match="newer"):
        Records(records.data_dir).recent(1)


@pytest.mark.parametrize("content", [b"", b"x" * 5000])
def test_a_command_leaves_a_damaged_database_to_the_station(records, content):
    finished(records, {}, "")
    records.table.database.file.write_bytes(content)
    with pytest.raises(KioskError, match=r"damaged .* Start the station"):
        Records(records.data_dir).recent(1)
    assert records.table.database.file.read_bytes() == content


@pytest.mark.parametrize(
    ("search", "found"),
    [
        (Search("REFERRAL-7731"), True),
        (Search("card 7731, insur"), True),
        (Search("zoe obrien"), True),
        (Search("保険"), True),
        (Search("card zebra"), False),
        (Search("document_id"), False),
        (Search("%"), False),
        (Search("\"x' OR 1 --\udcff"), False),
        (Search("card", NOW, "scan_document"), True),
        (Search(since=NOW + timedelta(seconds=1)), False),
        (Search(step="scan"), False),
    ],
)
def test_a_record_is_found_by_its_arguments_and_pages(records, search, found):
    finished(records, {}, "something else", NOW - timedelta(days=1), patch_ref="collect_signature")
    record = finished(records, {"document_id": "referral-7731"}, "Zoë O’Brien\nInsurance card 健康保険証")
    assert records.recent(9, search) == [record] * found


def test_a_record_that_the_agent_still_needs_is_not_erased(records):
    record = records.begin(ACTION, NOW)
    with pytest.raises(KioskError, match="in progress"):
        erasure.erase(records, record)
    with pytest.raises(KioskError, match="not taken yet"):
        erasure.erase(records, records.decide(record, Outcome("failed", {"code": "declined"}), NOW))


def test_the_commands_list_find_and_erase_without_a_trace(records, tmp_path):
    def command(*words):
        return kiosk("records", *words, "--config", tmp_path / "kiosk.toml")

    (tmp_path / "kiosk.toml").write_text('[station]\ndata_dir = "data"')
    kept = finished(records, {"document_id": "other"}, "harmless")
    args = {"document_id": "referral-7731", "person_name": "Ann\x1b[2J Example"}
    record = finished(records, args, " ".join(f"hepatitis{number}" for number in range(3000)))
    assert command("export", record.id, records.data_dir / "exports").returncode == 0
    _, row = command("list", "--search", "hepatitis", "--since", "2026-12-30").stdout.splitlines()
    assert row.split()[0] == record.id and row.endswith("referral-7731  Ann [2J Example")
    assert "such as 2027" in command("list", "--since", "3/4/27").stderr
    assert command("erase", record.id).returncode == 2 and record.pdf.exists()
    assert command("erase", record.id[:8], "--yes").returncode == 0
    stored = b"".join(file.read_bytes() for file in records.data_dir.rglob("*") if file.is_file())
    assert not [trace for trace in (b"hepatitis", b"referral", b"Example") if trace in stored]
    assert records.find(record.key).answered and records.outgoing() == [kept]


def test_dating_and_passing_over_old_records_rewrites_no_folder(records):
    plain, with_removed = (finished(records, {}, "text") for _ in range(2))
    records.table.update({"ended_at": None, "settled_at": None}, "1")
    (with_removed.folder / REMOVED).mkdir()
    copy = (plain.folder / ROW_COPY).read_bytes()
    assert [erasure.start_counting(records, NOW) for _ in range(2)] == [4, 0]
    assert erasure.with_removed_pages(records, NOW) == []
    assert erasure.with_removed_pages(records, NOW + timedelta(1)) == [with_removed]
    assert records.get(plain.id) == replace(plain, removed_erased=True)
    assert (plain.folder / ROW_COPY).read_bytes() == copy


def test_a_listing_loads_no_step(records, tmp_path, monkeypatch):
    (tmp_path / "kiosk.toml").write_text('[station]\ndata_dir = "data"')
    finished(records, {}, "text", subject={"person": "Ann Example", "document": "Referral"})
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    listed = kiosk("records", "list", "--config", tmp_path / "kiosk.toml")
    assert listed.stdout.endswith("Referral  Ann Example\n")
    assert "kiosk.records.store" in listed.stderr and "kiosk.api" not in listed.stderr
