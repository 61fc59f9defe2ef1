"""Erasing records: on request, after their retention time, and pages that a person did not want kept."""

import json
from datetime import datetime

from kiosk.outcomes import Code, Json, KioskError, Outcome, timestamp
from kiosk.records import damage, folders, search
from kiosk.records.record import REMOVED, Record
from kiosk.records.store import Records

EXPORTS = "exports"
_ROWS_AT_ONCE = 1000  # so that no other write waits long


def to_erase(records: Records, record: Record) -> list[Record]:
    """The record and all that repeats what it holds: its parts, or the action's own record if it is a part."""
    if record.state == "open":
        raise KioskError(f"Record {record.id} is still in progress. Finish or cancel it, then erase it.")
    if record.unreported:
        raise KioskError(f"Record {record.id} has an outcome that Patchwork has not taken yet. Erase it once it has.")
    own = records.find(record.key) if record.part else None
    return [record, *([own] if own else records.parts(record))]


def erase(records: Records, record: Record) -> None:
    for each in to_erase(records, record):
        _erase(records, each)
        for file in (records.data_dir / EXPORTS).glob(f"*{each.id}*"):
            file.unlink()
    for file in damage.databases(records.data_dir):  # they hold its row, and cannot be edited
        file.unlink()


def expired(records: Records, settled_before: datetime) -> list[Record]:
    """Those that are safe elsewhere, or hold nothing. An action's own record stays while a part is not delivered."""
    return records.table.select(
        """AS own WHERE NOT purged AND settled_at < ? AND tidied AND (report = 'accepted' OR state = 'withdrawn')
           AND (delivery = 'done' OR sha256 IS NULL AND NOT EXISTS (
               SELECT 1 FROM records WHERE run_id = own.run_id AND tool_call_id = own.tool_call_id
               AND part AND NOT purged AND delivery IS NOT 'done'))""",
        timestamp(settled_before),
    )


def purge(records: Records, record: Record) -> None:
    if records.get(record.id) == record:  # it may have been queued for sending again
        _erase(records, record)
        records.tidied(records.get(record.id))


def purge_damaged_databases(records: Records, before: datetime) -> None:
    for file in damage.databases(records.data_dir):
        if file.stat().st_ctime < before.timestamp():
            file.unlink()


def start_counting(records: Records, now: datetime) -> int:
    """Date some of the records that ended while the clock was unchecked. Returns how many dates it set."""
    changed = 0
    for column, done in (("ended_at", "removed_erased"), ("settled_at", "purged")):
        undated = f"NOT {done} AND {column} IS NULL AND state IN ('decided', 'withdrawn')"
        some = f"id IN (SELECT id FROM records WHERE {undated} LIMIT {_ROWS_AT_ONCE})"
        changed += records.table.update_without_copies({column: timestamp(now)}, some)
    return changed


def with_removed_pages(records: Records, ended_before: datetime) -> list[Record]:
    """Those that are due for `erase_removed_pages`. The many that have nothing to erase are marked as done."""
    due = records.table.select("WHERE NOT removed_erased AND ended_at < ?", timestamp(ended_before))
    holding = {record.id: record for record in due if _may_hold_removed_pages(record)}
    clean = [record.id for record in due if record.id not in holding]
    for start in range(0, len(clean), _ROWS_AT_ONCE):
        some = json.dumps(clean[start : start + _ROWS_AT_ONCE])
        records.table.update_without_copies({"removed_erased": True}, "id IN (SELECT value FROM json_each(?))", some)
    return list(holding.values())


def _may_hold_removed_pages(record: Record) -> bool:
    return record.summary in ("withdrawn", Code.DECLINED) or (record.folder / REMOVED).exists()


def erase_removed_pages(records: Records, record: Record) -> None:
    """Those that a person took out, or all of them if the person cancelled."""
    columns: Json = {"removed_erased": True}
    folders.remove(record.folder / REMOVED)
    if record.summary == Code.DECLINED:
        folders.empty(record)
        columns |= {"sha256": None, "pages": None, "words": search.words_of(record.args), "tidied": True}
    records.table.update(columns, "id = ? AND NOT purged", record.id)


def _erase(records: Records, record: Record) -> None:
    """The row stays, so that the action is never done again. It is left untidy, for a crash between the two halves."""
    code = {} if record.summary == "occurred" else {"code": record.summary}
    columns: Json = {"args": {}, "subject": None, "words": ""}
    columns |= {"outcome": record.outcome and Outcome(record.outcome.state, code)}
    columns |= {"pages": None, "delivery_error": None, "delivery": "done" if record.delivery == "done" else None}
    records.table.update(columns | {"purged": True, "removed_erased": True, "tidied": False}, "id = ?", record.id)
    folders.remove(record.folder)
