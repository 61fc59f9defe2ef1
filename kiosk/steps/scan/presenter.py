"""Makes the views of a batch in a given state, and the reason that the agent gets if one goes unanswered."""

from collections.abc import Mapping

from kiosk.api import Code, StepFailed
from kiosk.scanner.model import Abilities
from kiosk.steps.scan.arguments import ScanArguments
from kiosk.steps.scan.arrangement import PageId
from kiosk.steps.scan.batch import Batch
from kiosk.steps.scan.contents import Contents
from kiosk.steps.scan.settings import ScannerSettings
from kiosk.steps.scan.states import Mode, Problem, State
from kiosk.steps.scan.views import Caution, Feeding, FixProblem, LoadPaper, Review, TurnOver

LATEST_SHOWN = 12


class Presenter:
    def __init__(self, args: ScanArguments, settings: ScannerSettings, batch: Batch) -> None:
        self._args, self._settings, self._batch = args, settings, batch

    def wants_both_sides(self, state: State) -> bool:
        """In one pass, where the scanner can."""
        if state.insertion and state.insertion.replaces:
            return len(self._batch.sheet_of(state.insertion.page).sides) == 2
        return self._args.sides != "one" and not self._batch.arrangement.turned_over

    def load_paper(self, state: State, scanner: Abilities, caution: Caution | None = None) -> LoadPaper:
        insertion, numbers = state.insertion, {entry.id: entry.number for entry in self._batch.contents().entries}
        return LoadPaper(
            self._args.instructions,
            card=self._args.kind == "card",
            glass=state.glass,
            # A feeder above a glass nearly always takes paper face up, and one that stands alone face down.
            face=self._settings.face or ("up" if scanner.glass else "down"),
            other_source=scanner.glass and scanner.feeder,
            both_sides=scanner.duplex and not state.glass and self.wants_both_sides(state),
            pages=self._batch.page_count(),
            can_review=bool(self._batch.sheets),
            caution=caution,
            again=numbers[insertion.page] if insertion and insertion.replaces else None,
            rest_of=numbers[insertion.page] if insertion and not insertion.replaces else None,
        )

    def turn_over(self, state: State) -> TurnOver:
        is_stack = len(self._batch.unpaired("front")) > 1  # its order matters, whatever it is made of
        return TurnOver(state.glass, self._args.kind == "card" and not is_stack, state.mode is not Mode.ATTENDED)

    def feeding(self) -> Feeding:
        batch = self._batch
        latest = tuple(map(batch.rough_thumbnail, batch.sides()[-LATEST_SHOWN:]))
        return Feeding(batch.sheet_count, latest, self._args.instructions)

    def problem(self, state: State, problem: Problem, scanner: Abilities | None, has_begun: bool) -> FixProblem:
        batch = self._batch
        if state.insertion:
            done = sum(sheet.sides[0] >= state.insertion.first_side for sheet in batch.sheets)
        else:
            done = len(batch.unpaired("back")) if batch.arrangement.turned_over else batch.sheet_count
        return FixProblem(
            problem,
            sheets_kept=done,
            next_sheet=done + 1 if problem.interrupts and not state.glass else None,
            pages=batch.page_count(),
            expected=self._args.expected_pages,
            can_review=bool(batch.sheets),
            offers_the_glass=problem.kind is Code.NO_PAPER and bool(scanner and scanner.glass) and not state.glass,
            is_greeting=not has_begun,
        )

    def review(self, state: State, repeats: Mapping[PageId, PageId], can_undo: bool) -> Review:
        batch, contents = self._batch, self._batch.contents()
        numbers = {entry.id: entry.number for entry in contents.included}
        pairs = ((numbers.get(page), numbers.get(twin)) for page, twin in repeats.items())
        return Review(
            contents,
            batch.sheet_count,
            self._args.instructions,
            self._args.expected_pages,
            state.interruption.kind if state.interruption else None,
            can_add=batch.side_count < self._settings.max_sides,
            can_undo=can_undo,
            first_shown=state.inserted,
            repeats={page: twin for page, twin in pairs if page and twin},
        )

    def unanswered(self, state: State, contents: Contents) -> StepFailed | None:
        """None is a plain time-out."""
        pages, expected = len(contents.included), self._args.expected_pages
        if state.interruption and not state.resumed:
            return state.interruption.fault
        if contents.cut_off:
            return Problem.cut_off(contents.cut_off[0]).fault
        if contents.entries and expected not in (None, pages):
            return Problem.wrong_count(pages, expected).fault
        return None
