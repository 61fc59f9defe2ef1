"""The scan step with a terminal in place of the screen. With no terminal attached, nobody comes."""

import asyncio
import math
import sys
from collections.abc import Mapping
from typing import Any

from rich.progress import Progress

from kiosk.api import Choice, Code, Question, StepFailed, Subject, View
from kiosk.api.views import DeclineReason, Greeting, NobodyCame
from kiosk.scanner.model import ScanFault
from kiosk.steps.scan.arguments import ScanArguments
from kiosk.steps.scan.arrangement import Arrangement
from kiosk.steps.scan.states import Problem, ScanInterruption
from kiosk.steps.scan.views import Answer, Feeding, Finishing, FixProblem, LoadPaper, Review, ScanChoice, TurnOver
from kiosk.workers.threads import detached

_EXPLANATIONS = {
    Code.INVALID_ARGS: "This scanner has no glass.",
    Code.TIMED_OUT: "The scan needs an answer, and there is no terminal to ask at.",
}


def explain(failure: StepFailed) -> str:
    """For the person who typed the command. `failure.reason` is for an agent."""
    if isinstance(failure, ScanFault):
        return f"{failure.cause}. Please {failure.fix}."
    return _EXPLANATIONS.get(failure.code, "The scan was not finished.")


class Terminal:
    language, idle_seconds = "en", math.inf

    def __init__(self, bar: Progress, args: ScanArguments) -> None:
        self._bar, self._task, self._args = bar, bar.add_task("Scanning", total=None), args
        self._resumed = self._on_glass = self._has_scanned = False

    def greet(self, language: str | None) -> None:
        pass

    def show_subject(self, subject: Subject | None) -> None:
        pass

    def present(self, view: View) -> None:
        if isinstance(view, Finishing):
            self._bar.update(self._task, description="Finishing the pages", total=view.sides, completed=view.done)

    async def ask(self, question: Question[Any], *, no_timeout: bool = False) -> Any:
        match question:
            case Feeding(sheets):
                self._bar.update(self._task, description=f"{sheets} sheet(s) scanned")
                await asyncio.Future()
            case LoadPaper():
                return await self._load(question)
            case TurnOver():
                return await self._turn_over(question)
            case FixProblem():
                return await self._fix(question)
            case Review():
                return await self._review(question)
            case Greeting():
                return Choice.GO
            case DeclineReason():
                return Code.DECLINED
        raise NobodyCame

    async def _load(self, view: LoadPaper) -> Answer:
        """The first scan of a run needs no answer, unless an earlier run has left pages."""
        had_scanned, self._has_scanned, self._on_glass = self._has_scanned, True, view.glass
        if not (had_scanned or view.pages):
            return Choice.GO
        if not (view.pages or sys.stdin.isatty()):
            raise Problem.all_blank(separators=False).fault
        return await self._prompt(f"Put the next page {'on the glass' if view.glass else 'in the feeder'}.")

    async def _turn_over(self, view: TurnOver) -> Answer:
        if not (self._args.sides or sys.stdin.isatty()):  # a card's back is only offered
            return ScanChoice.REVIEW
        text = (
            "Turn it over." if view.glass or view.card else "Turn the stack over and put it in again, last sheet first."
        )
        return await self._prompt(text, "scans the backs, n does without", {"n": ScanChoice.REVIEW})

    async def _fix(self, view: FixProblem) -> Answer:
        """Running the command again is the person's consent to carry on with what was kept."""
        problem = view.problem
        if problem.kind is ScanInterruption.RESTARTED:
            self._resumed = True
            self._bar.console.print(f"Carrying on after {view.sheets_kept} saved sheet(s).")
            return Choice.GO
        if problem.page and self._resumed and not sys.stdin.isatty():
            return Choice.GO
        if problem.page:
            return await self._prompt(explain(problem.fault), "keeps it, m scans the rest", {"m": ScanChoice.MORE})
        next_sheet = f" Next comes sheet {view.next_sheet}." if view.next_sheet else ""
        return await self._prompt(explain(problem.fault) + next_sheet)

    async def _review(self, view: Review) -> Answer | Arrangement:
        pages = len(view.contents.included)
        for page, twin in view.repeats.items():
            text = f"Page {page} looks the same as page {twin}."
            if not sys.stdin.isatty():
                print(f"{text} Both are kept.", file=sys.stderr)
            elif (entry := view.contents.included[page - 1]).id not in view.contents.arrangement.kept:
                answer = await self._prompt(text, "keeps both, r removes it", {"r": Choice.BACK})
                if answer is Choice.DECLINE:
                    return answer
                return view.contents.arrangement.keeping(entry.id, answer is Choice.GO)
        interrupted = view.interruption not in (None, ScanInterruption.RESTARTED)
        if not (interrupted or view.expected not in (None, pages) or (self._on_glass and sys.stdin.isatty())):
            return Choice.GO
        text = f"There are {pages} page(s) from {view.sheets} sheet(s)."
        if view.interruption is ScanInterruption.FALSE_END:
            text = f"{explain(Problem.of(view.interruption).fault)} {text}"
        return await self._prompt(text, "saves them, m scans more", {"m": ScanChoice.MORE})

    async def _prompt(self, text: str, enter: str = "carries on", keys: Mapping[str, Answer] = {}) -> Answer:
        if not sys.stdin.isatty():
            raise NobodyCame
        self._bar.stop()
        print(f"{text}\nEnter {enter}, q stops: ", end="", file=sys.stderr, flush=True)
        line = await detached(sys.stdin.readline)
        self._bar.start()
        key = line.strip().lower()
        return Choice.DECLINE if key == "q" or not line else keys.get(key, Choice.GO)
