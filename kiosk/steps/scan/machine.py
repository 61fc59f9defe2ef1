"""The scan's state machine. Each handler shows or does one thing, and returns the next state."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from kiosk.api import Stage, Step
from kiosk.scanner.model import ScanFault
from kiosk.steps.scan.arguments import ScanArguments
from kiosk.steps.scan.arrangement import Arrangement, Pause
from kiosk.steps.scan.batch import Batch
from kiosk.steps.scan.contents import Status
from kiosk.steps.scan.feeding import FeedHandler
from kiosk.steps.scan.presenter import Presenter
from kiosk.steps.scan.service import ScanService
from kiosk.steps.scan.states import Insertion, Mode, Phase, Problem, ScanInterruption, State
from kiosk.steps.scan.views import Answer, Caution, Finishing, ScanAgain, ScanChoice
from kiosk.waiting import uninterrupted

log = logging.getLogger(__name__)
_ASKS_FOR_PAPER = (Phase.LOAD, Phase.FEED, Phase.TURN_OVER, Phase.PROBLEM)
_RESUMES: dict[Pause, Phase] = {"turn_over": Phase.TURN_OVER, "check": Phase.CHECK, "review": Phase.REVIEW}


class ScanMachine:
    def __init__(self, step: Step[ScanArguments], service: ScanService, batch: Batch) -> None:
        self._step, self._args, self._screens = step, step.args, step.screens
        self._scanner, self._settings, self._batch = service.scanner, service.scanner_settings, batch
        self._leftovers = service.leftover_paper(step.folder.name)
        self._presenter = Presenter(step.args, self._settings, batch)
        self._handlers: dict[Phase, Callable[[State], Awaitable[State]]] = {
            Phase.LOAD: self._load,
            Phase.FEED: FeedHandler(step, service, batch, self._presenter, self._leftovers).feed,
            Phase.TURN_OVER: self._turn_over,
            Phase.CHECK: self._check,
            Phase.PROBLEM: self._problem,
            Phase.REVIEW: self._review,
        }

    async def run(self) -> None:
        """Returns once the batch is the one to send."""
        state = await self._first_state()
        if self._args.access_check and state.phase is not Phase.DONE:
            await self._step.greet()
        while state.phase is not Phase.DONE:
            if self._settings.auto and state.phase in _ASKS_FOR_PAPER and not state.glass:
                await uninterrupted(asyncio.to_thread(self._leftovers.expect))
            state = await self._handlers[state.phase](state)

    async def _first_state(self) -> State:
        batch = self._batch
        state = State(
            Phase.LOAD, self._args.source == "glass", Mode.AUTOMATIC if self._settings.auto else Mode.ATTENDED
        )
        if not await batch.load():
            return state
        state = replace(state, glass=batch.sheets[-1].glass if batch.sheets else state.glass)
        if batch.arrangement.confirmed:
            return replace(state, phase=Phase.DONE)
        return state.to_problem(Problem.of(ScanInterruption.RESTARTED))

    async def _load(self, state: State) -> State:
        try:
            scanner = await self._scanner.abilities()
        except ScanFault as fault:
            return state.to_problem(Problem.from_fault(fault))
        self._args.require_source(scanner)
        glass = scanner.glass and (state.glass or not scanner.feeder)
        state = replace(state, glass=glass, mode=Mode.ATTENDED if glass else state.mode)
        caution = await self._caution() if state.mode is Mode.AUTOMATIC else None
        if not (caution or state.mode is Mode.ATTENDED):
            return state.to(Phase.FEED)
        match await self._step.ask(
            self._presenter.load_paper(state, scanner, caution),
            self._presenter.unanswered(state, self._batch.contents()),
        ):
            case ScanChoice.OTHER_SOURCE:
                return state.to(Phase.LOAD, glass=not glass)
            case ScanChoice.REVIEW:
                return state.to(Phase.REVIEW)
            case _:
                return state.to(Phase.FEED, mode=Mode.STARTED_BY_HAND if caution else state.mode)

    async def _turn_over(self, state: State) -> State:
        await self._batch.pause_at("turn_over")
        if state.mode is Mode.ATTENDED and await self._step.ask(self._presenter.turn_over(state)) is ScanChoice.REVIEW:
            return state.to(Phase.REVIEW)
        await self._batch.arrange(self._batch.arrangement.changing(turned_over=True))
        return state.to(Phase.FEED)

    async def _check(self, state: State) -> State:
        await self._batch.pause_at("check")
        state = await self._finish_pages(state)
        contents, expected = self._batch.contents(), self._args.expected_pages
        pages = len(contents.included)
        if all(entry.page.blank for entry in contents.included) and not contents.arrangement.kept:
            return state.to_problem(Problem.all_blank(bool(contents.having(Status.SEPARATOR))))
        if cut_off := [entry for entry in contents.cut_off if entry.id not in state.cut_off_shown]:
            return state.to_problem(Problem.cut_off(cut_off[0]))
        if state.new_sides and expected and pages < expected:
            return state.to(Phase.LOAD) if state.glass else state.to_problem(Problem.wrong_count(pages, expected))
        if state.mode is Mode.ATTENDED or expected not in (None, pages):
            return state.to(Phase.REVIEW, mode=Mode.ATTENDED)
        return state.to(Phase.DONE)

    async def _problem(self, state: State) -> State:
        batch, problem = self._batch, state.problem
        assert problem
        log.warning("a scan needs a person: %s", problem.fault.reason, extra={"code": problem.fault.code})
        if batch.sheets and problem.interrupts:
            state = state.interrupted_by(problem)
            await batch.note_interruption()
        restarted, pause = problem.kind is ScanInterruption.RESTARTED and batch.sheets, batch.arrangement.paused_at
        if restarted and pause:
            await self._step.greet()
            return state.to(_RESUMES[pause])
        # After a restart the glass may still hold a page that is stored already.
        if problem.kind is ScanInterruption.FULL or (restarted and state.glass):
            return state.to(Phase.REVIEW)
        view = self._presenter.problem(state, problem, self._scanner.found, self._step.conversation.has_begun)
        answer = await self._step.ask(view, problem.fault)
        if answer is ScanChoice.OTHER_SOURCE:
            return state.to(Phase.LOAD, glass=not state.glass)
        if problem.page:
            state = replace(state, cut_off_shown=state.cut_off_shown | {problem.page.id})
            if answer is ScanChoice.MORE:
                return state.to(Phase.LOAD, insertion=Insertion(problem.page.id, batch.side_count + 1, replaces=False))
            return state.to(Phase.REVIEW)
        return state.to(Phase.REVIEW if answer is ScanChoice.REVIEW else Phase.FEED)

    async def _review(self, state: State) -> State:
        await self._batch.pause_at("review")
        await self._step.greet()  # after a restart, so that a passer-by does not see the pages
        batch, state = self._batch, await self._finish_pages(state)
        await self._step.reach(Stage.NEARLY_DONE)
        answer = await self._take_edits(state)
        if isinstance(answer, ScanAgain):
            insertion = Insertion(answer.page, batch.side_count + 1, replaces=True)
            return state.to(Phase.LOAD, glass=batch.sheet_of(answer.page).glass, insertion=insertion)
        if answer is ScanChoice.MORE or not batch.page_count():
            return state.to(Phase.LOAD, inserted=None)
        await batch.arrange(batch.arrangement.changing(confirmed=True))
        return state.to(Phase.DONE)

    async def _take_edits(self, state: State) -> Answer | ScanAgain:
        """Returns the first answer that is not an edit."""
        batch = self._batch
        earlier: list[Arrangement] = []
        repeats = await batch.repeats()
        while True:
            saving = asyncio.create_task(batch.save_arrangement())  # the screen does not wait for the disk
            try:
                view = self._presenter.review(state, repeats, can_undo=bool(earlier))
                answer = await self._step.ask(view, self._presenter.unanswered(state, view.contents))
            finally:
                await uninterrupted(saving)
            if isinstance(answer, Arrangement):
                earlier.append(batch.arrangement)
                batch.arrangement = answer
            elif answer is ScanChoice.UNDO:
                batch.arrangement = earlier.pop()
            else:
                return answer

    async def _finish_pages(self, state: State) -> State:
        batch = self._batch
        async for unfinished in batch.scheduler.countdown():
            self._screens.present(Finishing(batch.side_count - unfinished, batch.side_count))
        if len(batch.unpaired("back")) not in (0, len(batch.unpaired("front"))):
            state = state.interrupted_by(Problem.of(ScanInterruption.BACKS_DIFFER))
        await batch.pair_up()
        if state.insertion and batch.sides(state.insertion.first_side):
            await batch.insert(state.insertion)
            state = replace(state, inserted=batch.page_ids(state.insertion.first_side)[0])
        return replace(state, insertion=None)

    async def _caution(self) -> Caution | None:
        if self._step.context.others_waiting():
            return "several_waiting"
        return "paper_left" if await asyncio.to_thread(self._leftovers.may_be_another_scans) else None
