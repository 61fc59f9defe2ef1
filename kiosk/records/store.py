"""Finding records, and every change of their state. Each is one synced transaction, from the state that it expects."""

import fcntl
import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from kiosk import files
from kiosk.outcomes import Json, KioskError, Outcome, timestamp
from kiosk.records import folders, search
from kiosk.records.arguments import storable
from kiosk.records.record import Channel, Record
from kiosk.records.search import Search
from kiosk.records.table import Table

# Spelled as in the partial index, so that 50,000 finished records cost nothing.
_OUTGOING = "state = 'captured' OR report = 'waiting' OR delivery = 'waiting'"
_OF_ACTION = "run_id = ? AND tool_call_id = ?"


class Records:
    """Every method blocks on the disk. A `now` of None means that the clock has not been checked."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.table = Table(data_dir)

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
            self.table.may_repair = True
            with suppress(OSError):  # the running station meets the same error, and shows it
                self.table.adopt_folders()
            yield
        finally:
            self.table.database.close()
            os.close(descriptor)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.data_dir).free

    def find(self, key: tuple[str, str]) -> Record | None:
        return next(iter(self.table.select(f"WHERE {_OF_ACTION} AND part = 0", *key)), None)

    def with_id(self, record_id: str) -> Record | None:
        return next(iter(self.table.select("WHERE id = ?", record_id)), None)

    def get(self, record_id: str) -> Record:
        """By its id, or by a start of the id that only one record has."""
        start = record_id.strip().lower()
        found = self.table.select("WHERE id >= ? AND id < ? LIMIT 2", start, start + "~") if start else []
        if len(found) != 1:
            how_many = "Several records have" if found else "No record has"
            raise KioskError(f"{how_many} an id like {record_id!r}. See `patchwork-kiosk records list`.")
        return found[0]

    def parts(self, record: Record) -> list[Record]:
        return [] if record.part else self.table.select(f"WHERE {_OF_ACTION} AND part ORDER BY part", *record.key)

    def of_run(self, run_id: str) -> list[Record]:
        return self.table.select("WHERE run_id = ? ORDER BY rowid", run_id)

    def recent(self, limit: int, matching: Search | None = None) -> list[Record]:
        condition, values = (matching or Search()).as_sql()
        return self.table.select(f"WHERE {condition} ORDER BY rowid DESC LIMIT ?", *values, min(limit, 2**62))

    def unfinished(self) -> list[Record]:
        return self.table.select("INDEXED BY untidy WHERE NOT tidied AND state = 'open' ORDER BY rowid")

    def untidy(self) -> list[Record]:
        return self.table.select("INDEXED BY untidy WHERE NOT tidied AND state IN ('decided', 'withdrawn')")

    def outgoing(self) -> list[Record]:
        return self.table.select(f"INDEXED BY outgoing WHERE {_OUTGOING} ORDER BY rowid")

    def refused(self, limit: int) -> list[Record]:
        return self.table.select("INDEXED BY refused WHERE report = 'refused' ORDER BY rowid DESC LIMIT ?", limit)

    def begin(self, action: Json, now: datetime) -> Record:
        """The action's record: a new one, or the one that a restart or a wrong withdrawal left."""
        name, args = str(uuid.uuid4()), storable(action["args"])
        origin: Json = action | {"args": args, "created_at": timestamp(now)}
        new = Record(name, self.table.root / name, **origin)

        def begin() -> Record:
            self.table.insert(new)
            record = self.find(new.key) or new
            flags = dict.fromkeys(("tidied", "removed_erased", "purged"), False)
            cleared = dict.fromkeys(("sha256", "pages", "ended_at", "settled_at"))
            reopened = {"state": "open", "args": args, "subject": new.subject, "words": search.words_of(args)}
            self._set(record, "state = 'withdrawn'", **reopened, **flags, **cleared)
            return self.get(record.id)

        return self.table.change(begin)

    def capture(self, record: Record, result: Json, parts: Sequence[Json], deliver: bool) -> None:
        """`result` and each of `parts` is a detail for the agent, with `sha256` if it has a file."""

        def columns(detail: Json) -> Json:
            delivery = "waiting" if deliver and "sha256" in detail else None
            facts = {"sha256": detail.get("sha256"), "pages": _pages(detail), "delivery": delivery}
            return {"state": "captured", "result": detail, **facts}

        def capture() -> None:
            if self.get(record.id).state == "open":
                self._set(record, words=_words(record), **columns(result))
                for number, detail in enumerate(parts, 1):
                    folder = record.part_folder(number)
                    self.table.insert(replace(record, id=folder.name, folder=folder, part=number, **columns(detail)))

        self.table.change(capture)

    def decide(self, record: Record, outcome: Outcome, now: datetime | None) -> Record:
        """Store the outcome, if `record` is still as it was and has none."""
        occurred = outcome.state == "occurred"
        columns = {"state": "decided", "report": "waiting", "result": None, "ended_at": now and timestamp(now)}
        columns |= {} if occurred else {"delivery": None}

        def decide() -> Record:
            for each in (record, *self.parts(record)):
                own = Outcome("occurred", each.detail) if each.part and occurred else outcome
                self._set(each, f"state = '{record.state}' AND outcome IS NULL", outcome=own, **columns)
            return self.get(record.id)

        return self.table.change(decide)

    def withdraw(self, key: tuple[str, str], now: datetime | None) -> None:
        if record := self.find(key):
            at = now and timestamp(now)
            self._set(record, "state = 'open'", state="withdrawn", ended_at=at, settled_at=at)

    def reported(self, record: Record, refusal: str | None, now: datetime | None) -> None:
        """After a refusal the files go out again, with a manifest that says so."""

        def reported() -> None:
            columns = {"report": "refused" if refusal else "accepted", "report_error": refusal}
            self.table.update(columns | {"settled_at": now and timestamp(now)}, _OF_ACTION, *record.key)
            if refusal:
                delivered = f"{_OF_ACTION} AND delivery = 'done' AND NOT purged"
                self.table.update({"delivery": "waiting"}, delivered, *record.key)

        self.table.change(reported)

    def report_failed(self, record: Record, error: str) -> None:
        self._set(record, report_error=error)

    def delivered(self, record: Record, marks: Sequence[str], wanted: Sequence[Channel], now: datetime | None) -> None:
        """Add to `delivered_to`. The delivery is done once each wanted channel has the manifest as it now reads."""

        def delivered() -> None:
            stored = self.get(record.id)
            columns: Json = {"delivered_to": list(dict.fromkeys([*stored.delivered_to, *marks]))}
            if all(stored.delivery_mark(channel) in columns["delivered_to"] for channel in wanted):
                columns |= {"delivery": "done", "delivery_error": None, "settled_at": now and timestamp(now)}
            self._set(record, "delivery = 'waiting'", **columns)

        self.table.change(delivered)

    def delivery_failed(self, record: Record, error: str | None) -> None:
        self._set(record, "delivery = 'waiting'", delivery_error=error)

    def deliver_again(self, channel: Channel) -> int:
        """Queue all that has gone to this channel and is still stored. Returns how many."""
        sent = "WHERE delivery IS NOT NULL AND NOT purged AND instr(delivered_to, ?)"

        def deliver_again() -> int:
            for record in (records := self.table.select(sent, channel)):
                others = [mark for mark in record.delivered_to if not mark.startswith(channel)]
                self._set(record, delivery="waiting", delivered_to=others)
            return len(records)

        return 0 if self.table.database.is_empty else self.table.change(deliver_again)

    def keep(self, record: Record, detail: Json) -> None:
        """Note the PDF of what a failed or withdrawn step had captured."""
        condition = f"sha256 IS NULL AND state = '{record.state}' AND NOT purged"
        self._set(record, condition, sha256=detail["sha256"], pages=_pages(detail), words=_words(record))

    def index(self, record: Record, pages: int) -> None:
        """Make the text in its folder searchable."""
        self._set(record, "sha256 IS NOT NULL AND NOT purged", pages=pages, words=_words(record))

    def tidied(self, record: Record) -> None:
        self._set(record, f"state = '{record.state}' AND purged = {record.purged:d}", tidied=True)

    def resend(self, record: Record, deliver: bool) -> None:
        """Queue the action's stored outcome again, unchanged, and the files of an `occurred` too."""
        if record.outcome is None or record.purged:
            why = "has been erased" if record.purged else f"is {record.state} and has no outcome to send"
            raise KioskError(f"Record {record.id} {why}.")

        def resend() -> None:
            if (own := self.find(record.key)) and not own.purged:
                self.table.update({"report": "waiting", "report_error": None}, _OF_ACTION, *record.key)
            for each in (record, *self.parts(record)):
                if deliver and each.has_pdf and each.summary == "occurred":
                    self._set(each, delivery="waiting", delivered_to=[])

        self.table.change(resend)

    def _set(self, record: Record, condition: str = "1", **columns: Any) -> None:
        self.table.update(columns, f"id = ? AND {condition}", record.id)


def _pages(detail: Json) -> int | None:
    return pages if isinstance(pages := detail.get("pages"), int) else None


def _words(record: Record) -> str:
    return search.words_of(record.args, folders.read_text(record))
