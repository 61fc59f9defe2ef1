"""Gives the screen to one waiting action at a time. Beside that, it runs the work that needs no screen."""

import asyncio
import contextlib
import logging

from kiosk import files
from kiosk.api import Closing, Step
from kiosk.api.conversation import timed_out
from kiosk.api.views import Idle, Screens
from kiosk.outcomes import Code, StepFailed
from kiosk.records import folders
from kiosk.station import memory
from kiosk.station.attempt import Attempt, Dependencies, as_failure
from kiosk.station.housekeeping import Housekeeping
from kiosk.station.queue import QueuedAction
from kiosk.station.status import Status
from kiosk.station.watcher import Watcher
from kiosk.waiting import first

log = logging.getLogger(__name__)

CLOSING_SECONDS = 8
CLOSING_SECONDS_WITH_A_QUEUE = 2
PRECHECK_PAUSE_SECONDS = 0.25  # leaves the workers to the person at the screen
SCREENLESS_AT_ONCE = 4


class StepRunner:
    def __init__(
        self, station: Dependencies, screens: Screens, watcher: Watcher, housekeeping: Housekeeping, status: Status
    ) -> None:
        self._station, self._screens, self._watcher, self._status = station, screens, watcher, status
        self._queue = station.queue
        self._housekeeping = housekeeping
        self._precheck_folder = station.records.data_dir / "precheck"
        self._tasks = asyncio.TaskGroup()

    async def run(self) -> None:
        async with self._tasks:
            self._tasks.create_task(self._precheck_those_waiting())
            for _ in range(SCREENLESS_AT_ONCE):
                self._tasks.create_task(self._run_those_without_a_screen())
            await self._run_those_with_a_screen()

    async def _run_those_with_a_screen(self) -> None:
        queue = self._queue
        while True:
            if not (queued := queue.next()):
                self._show_idle()
                await first(queue.until(queue.waiting), self._housekeeping.run())
            elif closing := await self._serve(queued):
                await first(self._show(closing), self._linger(), self._housekeeping.run())
                if (following := queue.next()) and self._watcher.may_have_ended(following):
                    self._show_idle()  # checking many takes a while, and the closing screen can be personal

    def _show_idle(self) -> None:
        self._screens.present(Idle())
        self._screens.greet(None)
        self._screens.show_subject(None)

    async def _show(self, closing: Closing) -> None:
        try:
            await self._screens.ask(closing, no_timeout=True)
        except StepFailed:  # from the help screen; the outcome is already stored
            return
        except Exception:
            log.exception("a step's closing screen failed")

    async def _linger(self) -> None:
        await asyncio.sleep(CLOSING_SECONDS_WITH_A_QUEUE)
        rest = asyncio.sleep(CLOSING_SECONDS - CLOSING_SECONDS_WITH_A_QUEUE)
        await first(rest, self._queue.until(self._queue.waiting))

    async def _serve(self, queued: QueuedAction) -> Closing | None:
        self._queue.show(queued)
        try:
            if self._watcher.may_have_ended(queued):
                await self._watcher.verify(queued)
            if queued not in self._queue or queued.taken:
                return None
            queued.taken = True
            attempt = Attempt(self._station, queued, self._screens)
            self._tasks.create_task(self._attempt(attempt, queued))
            with memory.no_full_collections():
                return await asyncio.shield(attempt.context.released)
        finally:
            self._queue.show(None)

    async def _attempt(self, attempt: Attempt, queued: QueuedAction) -> None:
        loop = asyncio.get_running_loop()
        started = loop.time()
        try:
            if not await attempt.run():
                return
        except Exception as error:  # in a step's closing or subject, which must not stop the station
            await self._station.lifecycle.fail(queued.action, as_failure(error).outcome())
        self._watcher.answered(queued)
        self._status.step_took(queued.action.name, loop.time() - started)
        if attempt.step and (empty_since := attempt.step.conversation.empty_since) is not None:
            absent = [each for each in self._queue.waiting() if each.arrived_at <= empty_since]
            await self._time_out([each for each in absent if not each.may_hold_work])

    async def _time_out(self, absent: list[QueuedAction]) -> None:
        """Nobody was at the desk for a whole time-out, so these need no greeting of their own."""
        for queued in absent:
            queued.taken = True
        for queued in reversed(absent):
            await self._fail(queued, timed_out(self._station.catalogue.steps[queued.action.name].wording))

    async def _fail(self, queued: QueuedAction, failure: StepFailed) -> None:
        if queued in self._queue:
            queued.taken = True
            kind = self._station.catalogue.steps[queued.action.name]
            facts = kind.facts_before_starting | kind.arguments.ignored(queued.action.args)
            await self._station.lifecycle.fail(queued.action, failure.outcome(**facts))
            self._watcher.answered(queued)

    async def _run_those_without_a_screen(self) -> None:
        def due() -> QueuedAction | None:
            free = (each for each in self._queue.actions.values() if not (each.taken or each.lacks_arguments))
            return next((each for each in free if not each.needs_screen), None)

        while True:
            await self._queue.until(due)
            if queued := due():
                queued.taken = True
                await self._attempt(Attempt(self._station, queued, None), queued)

    async def _precheck_those_waiting(self) -> None:
        queue, steps = self._queue, self._station.catalogue.steps

        def due() -> QueuedAction | None:
            behind = (each for each in queue.waiting() if queue.on_screen and each is not queue.on_screen)
            unchecked = (each for each in behind if not (each.prechecked or each.may_hold_work))
            return next((each for each in unchecked if steps[each.action.name].precheck is not Step.precheck), None)

        with contextlib.suppress(OSError):  # a crash may have left a document there
            await asyncio.to_thread(folders.remove, self._precheck_folder)
        while True:
            await queue.until(due)
            if queued := due():
                queued.prechecked = True
                failure = await self._precheck(queued)
                if failure and not (queued.taken or queued.may_hold_work):
                    await self._fail(queued, failure)
                await asyncio.sleep(PRECHECK_PAUSE_SECONDS)

    async def _precheck(self, queued: QueuedAction) -> StepFailed | None:
        """A fault of the station is left for the action's turn, when it may have passed."""
        folder = self._precheck_folder
        try:
            try:
                await Attempt(self._station, queued, None).precheck(await asyncio.to_thread(files.make_folder, folder))
            finally:
                await asyncio.to_thread(folders.remove, folder)
        except Exception as error:
            failure = as_failure(error)
            return None if failure.code in (Code.STORAGE_ERROR, Code.INTERNAL_ERROR) else failure
        return None
