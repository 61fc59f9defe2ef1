"""Rows as `Record`s. Each change is copied to the record's folder, and damage is repaired from those copies."""

import json
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from kiosk.outcomes import Json, KioskError, Outcome, timestamp
from kiosk.records import damage, folders, search
from kiosk.records.database import Damaged, Database
from kiosk.records.record import ROW_COPY, Record

log = logging.getLogger(__name__)
T = TypeVar("T")

_COLUMNS = [field.name for field in fields(Record) if field.name != "folder"]
_LISTED = ", ".join(_COLUMNS)
_JSON_COLUMNS = ("args", "subject", "result", "outcome", "delivered_to")
_COPIES_A_CHECK = 200
_FLAGS = ("tidied", "removed_erased", "purged")


class Table:
    def __init__(self, data_dir: Path) -> None:
        self.root = data_dir / "records"
        self.database = Database(data_dir / "records.sqlite3")
        self.may_repair = False  # only the running station does
        self._data_dir = data_dir
        self._unrepaired: str | None = None  # the cause, until a repair has got through
        self._changed: dict[str, Record] | None = None

    def select(self, clause: str, *values: object) -> list[Record]:
        sql = f"SELECT {_LISTED} FROM records {clause}"
        return self._repairing(lambda: self._records(self.database.read(sql, *values)))

    def change(self, work: Callable[[], T]) -> T:
        """Run `work`, which calls `insert` and `update`, as one transaction."""

        def attempt() -> T:
            changed = self._changed = {}
            try:
                with self.database.transaction():
                    result = work()
            finally:
                self._changed = None
            for record in changed.values():
                folders.save_copy(record)
            return result

        with self.database.lock:
            return work() if self._changed is not None else self._repairing(attempt)

    def insert(self, record: Record) -> None:
        """Does nothing if its action has a record."""
        self.change(lambda: self._note(self._insert(record)))

    def update(self, columns: Json, condition: str, *values: object) -> int:
        """Returns how many records changed."""
        sql = f"{_update(columns, condition)} RETURNING {_LISTED}"
        return self.change(lambda: self._note(self.database.write(sql, *_encoded(columns), *values)))

    def update_without_copies(self, columns: Json, condition: str, *values: object) -> int:
        """For a change to many rows that is simply made again after a rebuild. A copy costs two syncs."""
        sql = f"{_update(columns, condition)} RETURNING 1"
        return self.change(lambda: len(self.database.write(sql, *_encoded(columns), *values)))

    def check(self) -> None:
        """Read the whole file. The station also gives each folder that lacks it a copy of its row."""
        try:
            self.database.check()
        except Damaged as error:
            with self.database.lock:
                self._repair(error)
        if self.may_repair:
            lacking = (name for name in folders.names(self.root) if not (self.root / name / ROW_COPY).exists())
            for name in islice(lacking, _COPIES_A_CHECK):
                with self.database.lock:
                    for record in self.select("WHERE id = ?", name):
                        folders.save_copy(record)

    def adopt_folders(self) -> None:
        """Give rows to the folders that have none, as after the database was restored from an old backup."""
        self._repairing(lambda: self._adopt(None))

    def _repairing(self, work: Callable[[], T]) -> T:
        with self.database.lock:
            if self._changed is not None:  # the transaction round it starts again as a whole
                return work()
            try:
                if self._unrepaired:
                    self._adopt(self._unrepaired)
                if self.database.is_empty and folders.names(self.root):
                    raise Damaged("it is empty or missing", self.database.file)
                return work()
            except Damaged as error:
                self._repair(error)
                return work()

    def _repair(self, error: Damaged) -> None:
        if not self.may_repair:
            raise KioskError(f"{error.strerror}. Start the station, which rebuilds it from the record folders.")
        log.error("the database is damaged (%s), so it is set aside and rebuilt", error.cause)
        self.database.close()
        damage.set_aside(self.database.file)
        self._unrepaired = error.cause
        self._adopt(error.cause)

    def _adopt(self, cause: str | None) -> None:
        known = {row["id"] for row in self.database.read("SELECT id FROM records")}
        found = [folders.read_record(self.root / name) for name in folders.names(self.root) - known]
        records = sorted(filter(None, found), key=lambda record: (record.created_at, record.part))
        if not (records or cause):
            return
        with self.database.transaction():
            recovered = sum(len(self._insert(record)) for record in records)
        self._unrepaired = None
        if recovered or cause:
            now, cause = timestamp(datetime.now(UTC)), cause or "it lacked some records"
            note = damage.Note(at=now, cause=cause, recovered=recovered, unreadable=len(found) - recovered)
            log.error("%s", note)
            with suppress(OSError):
                damage.write_note(self._data_dir, note)

    def _insert(self, record: Record) -> list[Json]:
        row = {name: getattr(record, name) for name in _COLUMNS}
        row["words"] = search.words_of(record.args, folders.read_text(record))
        sql = f"INSERT OR IGNORE INTO records ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.database.write(f"{sql} RETURNING {_LISTED}", *_encoded(row))

    def _note(self, rows: list[Json]) -> int:
        assert self._changed is not None
        self._changed |= {record.id: record for record in self._records(rows)}
        return len(rows)

    def _records(self, rows: list[Json]) -> list[Record]:
        try:
            return [self._record(row) for row in rows]
        except (ValueError, TypeError):
            raise Damaged("a row is garbled", self.database.file) from None

    def _record(self, row: Json) -> Record:
        row |= {name: json.loads(row[name] or "null") for name in _JSON_COLUMNS}
        row |= {"outcome": row["outcome"] and Outcome(**row["outcome"])} | {name: bool(row[name]) for name in _FLAGS}
        return Record(folder=self.root / row["id"], **row)


def _update(columns: Json, condition: str) -> str:
    return f"UPDATE records SET {', '.join(f'{name} = ?' for name in columns)} WHERE {condition}"


def _encoded(columns: Json) -> Iterable[Any]:
    for name, value in columns.items():
        yield json.dumps(value, default=vars) if name in _JSON_COLUMNS and value is not None else value
