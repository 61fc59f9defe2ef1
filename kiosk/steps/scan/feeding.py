"""The FEED phase: runs the scanner, keeps the screen up to date, and says what its end means."""

import asyncio
import math
from dataclasses import replace
from enum import Enum, auto

from kiosk.api import Choice, Code, Step
from kiosk.scanner.model import End, Job, ScanFault
from kiosk.steps.scan.arguments import ScanArguments
from kiosk.steps.scan.batch import Batch
from kiosk.steps.scan.feeder_run import FeederRun, Motion
from kiosk.steps.scan.leftovers import LeftoverPaper
from kiosk.steps.scan.presenter import Presenter
from kiosk.steps.scan.service import ScanService
from kiosk.steps.scan.states import Mode, Phase, Problem, ScanInterruption, State
from kiosk.steps.scan.storage import Role
from kiosk.steps.scan.views import Answer, ScanChoice
from kiosk.waiting import first

SLOW_START_SECONDS = 0.4
CARD_BACK_SECONDS = 12  # how long `scanner.auto` waits for a back that nobody insisted on


class _Event(Enum):
    ANOTHER_SCAN_WAITS = auto()


class FeedHandler:
    def __init__(
        self,
        step: Step[ScanArguments],
        service: ScanService,
        batch: Batch,
        presenter: Presenter,
        leftovers: LeftoverPaper,
    ) -> None:
        self._step, self._args, self._batch = step, step.args, batch
        self._scanner, self._settings = service.scanner, service.scanner_settings
        self._presenter, self._leftovers = presenter, leftovers

    async def feed(self, state: State) -> State:
        batch, before = self._batch, self._batch.side_count
        await asyncio.to_thread(batch.storage.create)
        await batch.pause_at(None)
        run = FeederRun(self._scanner, self._job(state), batch, self._one_sided_role(state), self._settings.turn_backs)
        try:
            answer = await first(run.ended(), self._watch(run, state))
            if answer is Choice.DECLINE:
                run.stop()
                await self._step.confirm_declining()
        finally:
            await run.close()
            if run.left_the_feeder_empty:
                self._leftovers.rule_out()
            if state.mode is not Mode.ATTENDED and run.motion is not Motion.MOVING:
                batch.storage.remove_if_empty()  # no paper has moved, so there is nothing to resume
        if run.motion is Motion.MOVING:
            await self._step.begin()
        try:
            end = run.result()
        except ScanFault as fault:
            return state.to_problem(Problem.from_fault(fault))
        if answer is ScanChoice.OTHER_SOURCE and run.motion is not Motion.MOVING:
            return state.to(Phase.LOAD, glass=True)
        if answer is ScanChoice.REVIEW and end is End.NO_PAPER_CAME:  # "Front only"
            return state.to(Phase.CHECK)
        if end in (End.NO_SUCH_SOURCE, End.NO_PAPER_CAME):
            return state.to(Phase.LOAD)
        if end is not End.DONE:
            return state.to_problem(Problem.of(ScanInterruption.FULL if end is End.FULL else ScanInterruption.STOPPED))
        return self._after(replace(state, new_sides=batch.side_count - before), run.had_false_end)

    def _after(self, state: State, had_false_end: bool) -> State:
        batch, turned_over = self._batch, self._batch.arrangement.turned_over
        fronts, backs = len(batch.unpaired("front")), len(batch.unpaired("back"))
        if turned_over and not backs:  # unless both sides were asked for, a card's back was only offered
            if self._args.sides or had_false_end:
                return state.to_problem(Problem.of(Code.NO_PAPER))
            return state.to(Phase.REVIEW if state.mode is Mode.ATTENDED else Phase.CHECK)
        if not batch.sides(state.insertion.first_side if state.insertion else 1):
            return state.to_problem(Problem.of(Code.NO_PAPER))
        if had_false_end:
            state = state.interrupted_by(Problem.of(ScanInterruption.FALSE_END))
        elif state.new_sides and (not turned_over or backs == fronts):
            state = replace(state, resumed=True)
        if fronts and not turned_over:
            return state.to(Phase.TURN_OVER, mode=Mode.ATTENDED if self._args.sides else state.mode)
        if state.new_sides and backs < fronts:
            return state.to_problem(Problem.of(ScanInterruption.BACKS_DIFFER))
        return state.to(Phase.CHECK)

    def _job(self, state: State) -> Job:
        batch = self._batch
        patience = CARD_BACK_SECONDS if batch.arrangement.turned_over else math.inf
        return Job(
            batch.storage.folder,
            first_side=batch.side_count + 1,
            room=self._settings.max_sides - batch.side_count,
            glass=state.glass,
            duplex=self._presenter.wants_both_sides(state),
            paper_wait_seconds=0 if state.mode is Mode.ATTENDED else patience,
        )

    def _one_sided_role(self, state: State) -> Role:
        if self._batch.arrangement.turned_over:
            return "back"
        has_a_back = self._args.sides == "both" or (self._args.kind == "card" and self._args.sides is None)
        return "front" if has_a_back and not state.insertion else "whole"

    async def _watch(self, run: FeederRun, state: State) -> Answer | _Event:
        """Shows the progress until the person answers."""
        if state.mode is not Mode.ATTENDED:
            if interruption := await self._await_paper(run, state):
                return interruption
            await self._step.begin()
        while True:
            if answer := await first(self._ask_to_stop(), self._batch.next_sheet()):
                return answer

    async def _await_paper(self, run: FeederRun, state: State) -> Answer | _Event | None:
        """None once paper moves."""
        await first(run.started(), asyncio.sleep(SLOW_START_SECONDS))
        # The driver may hang as it starts, so there has to be a way to stop.
        if run.motion is Motion.STARTING and (stop := await first(self._ask_to_stop(), run.started())):
            return stop
        while run.motion is not Motion.MOVING:
            answer: Answer | _Event | None = await first(run.moving(), self._ask_for_paper(state))
            if answer is not Choice.GO:
                return answer
        return None

    async def _ask_for_paper(self, state: State) -> Answer | _Event:
        if self._batch.arrangement.turned_over:  # the job ends by itself if no back comes
            return await self._step.screens.ask(self._presenter.turn_over(state), no_timeout=True)
        view = replace(self._presenter.load_paper(state, await self._scanner.abilities()), by_itself=True)
        return await first(self._step.ask(view, ScanFault(Code.NO_PAPER)), self._another_scan(state))

    async def _ask_to_stop(self) -> Answer:
        return await self._step.screens.ask(self._presenter.feeding(), no_timeout=True)

    async def _another_scan(self, state: State) -> _Event:
        await (self._step.context.until_others_wait() if state.mode is Mode.AUTOMATIC else asyncio.Future())
        return _Event.ANOTHER_SCAN_WAITS
