"""Every change to a record, each one a single synced statement that holds only from the state it expects."""

import fcntl
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from kiosk import files
from kiosk.outcomes import Json, KioskError, Outcome, timestamp
from kiosk.records.database import Database
from kiosk.records.record import Channel, Record

# Spelled as in the partial index, so that 50,000 finished records cost nothing.
_OUTGOING = "state = 'captured' OR report = 'waiting' OR delivery = 'waiting'"
_JSON_COLUMNS = ("args", "result", "outcome", "delivered_to")


class Records:
    """Every method blocks on the disk, so the station calls them on a thread."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self._database = Database(data_dir / "records.sqlite3")

    @contextmanager
    def owned(self) -> Iterator[None]:
        """Make the data folder, close it to other users, and be the only station in it."""
        files.make_folder(self.data_dir)
        if (mode := self.data_dir.stat().st_mode) & 0o007:
            self.data_dir.chmod(mode & ~0o077)
        descriptor = os.open(self.data_dir, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise KioskError(
                    f"Another station is running on {self.data_dir}. Stop it, or set another station.data_dir."
                ) from None
            yield
        finally:
            self._database.close()
            os.close(descriptor)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.data_dir).free

    def find(self, key: tuple[str, str]) -> Record | None:
        return next(iter(self._select("WHERE run_id = ? AND tool_call_id = ?", *key)), None)

    def get(self, record_id: str) -> Record:
        """By its id, or by a start of the id that only one record has."""
        start = record_id.strip().lower()
        found = self._select("WHERE id >= ? AND id < ? LIMIT 2", start, start + "~")
        if len(found) != 1:
            how_many = "Several records have" if found else "No record has"
            raise KioskError(f"{how_many} an id like {record_id!r}. See `patchwork-kiosk records list`.")
        return found[0]

    def recent(self, limit: int) -> list[Record]:
        return self._select("ORDER BY rowid DESC LIMIT ?", limit)

    def unfinished(self) -> list[Record]:
        return self._select("INDEXED BY untidy WHERE NOT tidied AND state = 'open' ORDER BY rowid")

    def untidy(self) -> list[Record]:
        return self._select("WHERE NOT tidied AND state IN ('decided', 'withdrawn')")

    def outgoing(self) -> list[Record]:
        return self._select(f"INDEXED BY outgoing WHERE {_OUTGOING} ORDER BY rowid")

    def refused(self, limit: int) -> list[Record]:
        return self._select("INDEXED BY refused WHERE report = 'refused' ORDER BY rowid DESC LIMIT ?", limit)

    def begin(self, action: Json, now: datetime) -> Record:
        """The action's record: a new one, or the one that a restart or a wrong withdrawal left."""
        self._database.write(
            """INSERT INTO records (id, thread_id, run_id, tool_call_id, patch_ref, args, created_at)
               VALUES (?, ?, ?, ?, ?, ?, ?)
               ON CONFLICT (run_id, tool_call_id) DO UPDATE
               SET state = 'open', tidied = 0, purged = 0, sha256 = NULL, settled_at = NULL, args = excluded.args
               WHERE state = 'withdrawn'""",
            str(uuid.uuid4()),
            *(action[name] for name in ("thread_id", "run_id", "tool_call_id", "patch_ref")),
            json.dumps(action["args"]),
            timestamp(now),
        )
        return self._select("WHERE run_id = ? AND tool_call_id = ?", action["run_id"], action["tool_call_id"])[0]

    def capture(self, record: Record, result: Json, deliver: bool) -> None:
        delivery = "waiting" if deliver else None
        self._set(record, "state = 'open'", state="captured", result=result, sha256=result["sha256"], delivery=delivery)

    def decide(self, record: Record, outcome: Outcome) -> Record:
        """Store the outcome, if `record` is still as it was and has none."""
        unchanged = f"state = '{record.state}' AND outcome IS NULL"
        delivery = {} if outcome.state == "occurred" else {"delivery": None}
        self._set(record, unchanged, state="decided", outcome=vars(outcome), report="waiting", result=None, **delivery)
        return self.get(record.id)

    def withdraw(self, key: tuple[str, str], now: datetime) -> None:
        if record := self.find(key):
            self._set(record, "state = 'open'", state="withdrawn", settled_at=timestamp(now))

    def reported(self, record: Record, refusal: str | None, now: datetime) -> None:
        report = "refused" if refusal else "accepted"
        self._set(record, report=report, report_error=refusal, settled_at=timestamp(now))

    def report_failed(self, record: Record, error: str) -> None:
        self._set(record, report_error=error)

    def delivered(
        self, record: Record, channels: list[Channel], finished: bool, error: str | None, now: datetime
    ) -> None:
        delivery = "done" if finished else "waiting"
        self._set(
            record,
            "delivery IS NOT NULL",
            delivery=delivery,
            delivered_to=channels,
            delivery_error=error,
            settled_at=timestamp(now),
        )

    def keep(self, record: Record, sha256: str) -> None:
        """Note the PDF of what a failed step had captured."""
        self._set(record, "sha256 IS NULL", sha256=sha256)

    def tidied(self, record: Record, sha256: str | None) -> None:
        self._set(record, f"state = '{record.state}'", tidied=True, sha256=sha256)

    def resend(self, record: Record, deliver: bool) -> None:
        """Queue the stored outcome again, unchanged, and the files of an `occurred` too."""
        if record.outcome is None or record.purged:
            why = "is past its retention time" if record.purged else f"is {record.state} and has no outcome to send"
            raise KioskError(f"Record {record.id} {why}.")
        again: Json = (
            {"delivery": "waiting", "delivered_to": []} if deliver and record.outcome.state == "occurred" else {}
        )
        self._set(record, report="waiting", report_error=None, **again)

    def purge(self, settled_before: datetime) -> int:
        """Delete what is safe elsewhere, or holds nothing. The row stays, so the action is never done again."""
        expired = self._select(
            """WHERE NOT purged AND settled_at < ? AND tidied AND (report = 'accepted' OR state = 'withdrawn')
               AND (delivery = 'done' OR sha256 IS NULL) LIMIT 500""",
            timestamp(settled_before),
        )
        for record in expired:
            if record.folder.exists():
                shutil.rmtree(record.folder)
            code = {"code": record.summary} if record.summary != "occurred" else {}
            bare = record.outcome and {"state": record.outcome.state, "detail": code}
            self._set(record, purged=True, args={}, outcome=bare)
        return len(expired)

    def _set(self, record: Record, condition: str = "1", **columns: Any) -> None:
        values = (json.dumps(v) if name in _JSON_COLUMNS and v is not None else v for name, v in columns.items())
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._database.write(f"UPDATE records SET {assignments} WHERE id = ? AND {condition}", *values, record.id)

    def _select(self, clause: str, *values: object) -> list[Record]:
        records = []
        for row in self._database.read(f"SELECT * FROM records {clause}", *values):
            row |= {name: json.loads(row[name] or "null") for name in _JSON_COLUMNS}
            row |= {"outcome": row["outcome"] and Outcome(**row["outcome"])}
            row |= {name: bool(row[name]) for name in ("tidied", "purged")}
            records.append(Record(folder=self.data_dir / "records" / row["id"], **row))
        return records
