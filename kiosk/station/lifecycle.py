"""The one owner of a record's state. The station's other parts tell it what happened, and follow `outgoing`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from kiosk import files
from kiosk.api import Result, Stage
from kiosk.api.arguments import beyond_limits
from kiosk.observable import Observable
from kiosk.outcomes import Code, Json, Outcome, StepFailed
from kiosk.patchwork.clock import Clock
from kiosk.patchwork.wire import Action, Key
from kiosk.records import damage, erasure, export, folders, reserve
from kiosk.records.arguments import storable
from kiosk.records.record import Channel, Record
from kiosk.records.store import Records
from kiosk.settings import Settings
from kiosk.station import filing
from kiosk.station.catalogue import subject_of
from kiosk.station.detail import fitted
from kiosk.station.status import Status
from kiosk.waiting import nap, uninterrupted

log = logging.getLogger(__name__)
T = TypeVar("T")

LOOK_SECONDS = 3  # for what `records resend` has queued from another process


@dataclass
class Unstored:
    """A failure that the disk could not take. It is posted from memory, or the agent would wait for ever."""

    action: Action
    outcome: Outcome
    posted: bool = False
    refusal: str | None = None


class RecordLifecycle(Observable):
    def __init__(self, settings: Settings, records: Records, clock: Clock, status: Status) -> None:
        super().__init__()
        self._station, self._records, self._clock, self._status = settings.station.name, records, clock, status
        self.delivers = bool(settings.delivery.folder or settings.delivery.url)
        self.outgoing: list[Record] = []  # not yet reported or not yet delivered
        self.unstored: dict[Key, Unstored] = {}
        self._in_order = asyncio.Lock()  # so that a withdrawal cannot overtake the beginning
        self._woken = asyncio.Event()

    async def run(self) -> None:
        while True:
            try:
                self.outgoing = await asyncio.to_thread(self._records.outgoing)
                note = await asyncio.to_thread(damage.read_note, self._records.data_dir)
                self._status.update(
                    unreported=sum(record.unreported and not record.part for record in self.outgoing),
                    undelivered=sum(record.delivery == "waiting" for record in self.outgoing),
                    damage=str(note) if note else None,
                )
                await self._store_what_is_left()
                self._status.update(storage_error=None)
            except OSError as error:
                if (cause := error.strerror or str(error)) != self._status.storage_error:
                    log.error("the records cannot be used: %s", error)
                self._status.update(storage_error=cause)
            self.changed()
            await nap(LOOK_SECONDS, self._woken)

    async def for_each(self, wanted: Callable[[Record], bool], work: Callable[[Record], Awaitable[None]]) -> None:
        """Keep one task going for each outgoing record that is wanted, so that one that is stuck blocks no other."""
        busy: set[str] = set()

        async def guarded(record_id: str) -> None:
            try:
                if wanted(record := await self.current(record_id)):  # `outgoing` may be a moment old
                    await work(record)
            except Exception:
                log.exception("sending a record failed", extra={"record_id": record_id})
                await asyncio.sleep(LOOK_SECONDS)
            finally:
                busy.discard(record_id)

        changed = asyncio.Event()
        self.follow(changed.set)
        async with asyncio.TaskGroup() as tasks:
            while True:
                for record in self.outgoing:
                    if wanted(record) and record.id not in busy:
                        busy.add(record.id)
                        tasks.create_task(guarded(record.id))
                await nap(LOOK_SECONDS, changed)

    async def current(self, record_id: str) -> Record:
        return await asyncio.to_thread(self._records.get, record_id)

    async def is_answered(self, key: Key) -> bool:
        try:
            record = await asyncio.to_thread(self._records.find, key)
        except OSError:  # it may have an outcome already, so say nothing until that is known
            return True
        return key in self.unstored or bool(record and record.answered)

    async def begin(self, action: Action, needs_free_bytes: int) -> Record:
        def begin() -> Record:
            record = self._begin(action)
            # What a person has given already gets its chance, however little room there is.
            if not (record.answered or record.folder.exists()):
                if self._records.free_bytes() < needs_free_bytes:
                    raise OSError(None, "No space left on device")
                reserve.hold(self._records.data_dir)
                files.make_folder(record.folder)
                folders.save_copy(record)
            return record

        return await self._change(begin)

    async def capture(self, record: Record, result: Result) -> None:
        def capture() -> None:
            detail, parts = filing.write(record, result, self._station)
            self._records.capture(record, detail, parts, self.delivers)

        await self._change(partial(reserve.spend_if_needed, self._records.data_dir, capture))

    async def fail(self, action: Action, outcome: Outcome) -> None:
        """Give `failed` to an action that is known to have no result."""
        detail = outcome.detail | {"stage": outcome.detail.get("stage", Stage.NOT_BEGUN)}
        try:
            outcome = Outcome("failed", fitted(detail))
        except (TypeError, ValueError):
            log.exception("a step's facts are not JSON, so they are left out")
            outcome = Outcome("failed", {name: detail[name] for name in ("code", "reason", "stage")})
        try:
            await self._change(partial(self._store_failure, action, outcome))
        except OSError as error:
            log.error("an outcome cannot be stored: %s", error)
            self.unstored.setdefault(action.key, Unstored(action, outcome))
        self._count(action.name, action.run_id, outcome)

    async def withdraw(self, key: Key) -> None:
        try:
            await self._change(partial(self._records.withdraw, key, self._clock.checked_now()))
        except OSError as error:  # the record stays open, and the next start asks about it again
            log.error("a withdrawal cannot be stored: %s", error)

    async def decide(self, record: Record) -> Record:
        """Store the outcome of a captured result, after one more look at its files."""

        def outcome_now() -> Outcome:
            family = [self._records.get(record.id), *self._records.parts(record)]
            try:
                for each in family:
                    export.check(each)
            except OSError:
                reason = "The station's disk lost or damaged the result; call staff before you propose the step again."
                return StepFailed(Code.STORAGE_ERROR, reason).outcome(stage=Stage.NEARLY_DONE.value)
            states = {each.delivery for each in family if each.delivery and self.delivers}
            return Outcome("occurred", record.detail | ({"delivered": states == {"done"}} if states else {}))

        outcome = await asyncio.to_thread(outcome_now)
        decide = partial(self._records.decide, record, outcome, self._clock.checked_now())
        decided = await self._change(partial(reserve.spend_if_needed, self._records.data_dir, decide))
        self._count(record.step, record.run_id, outcome)
        return decided

    async def reported(self, record: Record, refusal: str | None) -> None:
        await self._change(partial(self._records.reported, record, refusal, self._clock.checked_now()))

    async def report_failed(self, record: Record, error: str) -> None:
        await self._change(partial(self._records.report_failed, record, error))

    async def delivered(self, record: Record, marks: Sequence[str], wanted: Sequence[Channel]) -> None:
        await self._change(partial(self._records.delivered, record, marks, wanted, self._clock.checked_now()))

    async def delivery_failed(self, record: Record, error: str | None) -> None:
        await self._change(partial(self._records.delivery_failed, record, error))

    async def resend(self, record: Record) -> None:
        await self._change(partial(self._records.resend, record, self.delivers))

    async def erase(self, record: Record) -> None:
        await self._change(lambda: erasure.erase(self._records, self._records.get(record.id)))

    async def _change(self, change: Callable[[], T]) -> T:
        try:
            async with self._in_order:
                return await uninterrupted(asyncio.to_thread(change))
        finally:
            self._woken.set()

    def _begin(self, action: Action) -> Record:
        stored: Json = vars(action) | ({"args": {}} if beyond_limits(action.args) else {})
        subject = stored_subject(action.name, stored["args"])
        return self._records.begin(stored | {"subject": subject}, self._clock.now())

    def _store_failure(self, action: Action, outcome: Outcome) -> Record:
        def store() -> Record:
            record = self._begin(action)
            return record if record.answered else self._records.decide(record, outcome, self._clock.checked_now())

        # The reserve is for a person's work, which an action without a record does not have.
        if self._records.find(action.key):
            return reserve.spend_if_needed(self._records.data_dir, partial(self._records.table.change, store))
        return self._records.table.change(store)

    async def _store_what_is_left(self) -> None:
        def store(left: Unstored) -> None:
            record = self._store_failure(left.action, left.outcome)
            self._records.reported(record, left.refusal, self._clock.checked_now())

        for key, left in list(self.unstored.items()):
            if left.posted:
                await asyncio.to_thread(store, left)
                del self.unstored[key]

    def _count(self, step: str, run_id: str, outcome: Outcome) -> None:
        code = outcome.detail["code"] if outcome.state == "failed" else outcome.state
        step = "unknown" if code == Code.NO_HANDLER else step
        self._status.outcomes[step, code] += 1
        log.info("outcome", extra={"step": step, "code": code, "run_id": run_id})


def stored_subject(step: str, args: object) -> Json:
    """For `Record.subject`."""
    subject = subject_of(step, storable(args))
    return {"person": subject.person, "document": subject.document}
