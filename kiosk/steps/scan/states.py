"""The states of a scan, and the moves between them. `machine.py` has a handler for each phase."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Self

from kiosk.outcomes import Code
from kiosk.scanner.model import ScanFault
from kiosk.steps.scan.arrangement import PageId
from kiosk.steps.scan.contents import Entry


class Phase(Enum):
    LOAD = auto()  # ask for paper
    FEED = auto()  # run the scanner until it stops
    TURN_OVER = auto()  # ask for the backs
    CHECK = auto()  # finish the pages, and decide whether a person is needed
    PROBLEM = auto()  # say what to fix
    REVIEW = auto()  # a person edits and confirms the pages
    DONE = auto()


NEXT = {
    Phase.LOAD: {Phase.LOAD, Phase.FEED, Phase.PROBLEM, Phase.REVIEW},
    Phase.FEED: {Phase.LOAD, Phase.TURN_OVER, Phase.CHECK, Phase.PROBLEM, Phase.REVIEW},
    Phase.TURN_OVER: {Phase.FEED, Phase.REVIEW},
    Phase.CHECK: {Phase.LOAD, Phase.PROBLEM, Phase.REVIEW, Phase.DONE},
    Phase.PROBLEM: {Phase.LOAD, Phase.FEED, Phase.TURN_OVER, Phase.CHECK, Phase.REVIEW},
    Phase.REVIEW: {Phase.LOAD, Phase.DONE},
}


class Mode(Enum):
    AUTOMATIC = auto()  # `scanner.auto`: it starts and ends without a person
    STARTED_BY_HAND = auto()  # the same, after a person has said that the paper is the right one
    ATTENDED = auto()  # a person starts each feed and confirms the pages


class ScanInterruption(Enum):
    """Problems that have no code of their own."""

    RESTARTED = auto()
    STOPPED = auto()
    FULL = auto()
    BACKS_DIFFER = auto()
    FALSE_END = auto()


ProblemKind = Code | ScanInterruption

_FAULTS: dict[ScanInterruption, tuple[Code, str, str]] = {
    ScanInterruption.RESTARTED: (Code.SCANNER_ERROR, "The station restarted during the scan", "check the paper"),
    ScanInterruption.STOPPED: (Code.TIMED_OUT, "Someone stopped the scan and nobody carried on", "check the paper"),
    ScanInterruption.FULL: (Code.SCANNER_ERROR, "The batch reached the station's limit of sides", "divide the stack"),
    ScanInterruption.BACKS_DIFFER: (
        Code.PAGE_COUNT_MISMATCH,
        "The stack gave another number of backs than of fronts",
        "check the document",
    ),
    ScanInterruption.FALSE_END: (
        Code.PAGE_COUNT_MISMATCH,
        "The feeder said that it was empty while paper was left, so a sheet may be missing",
        "count the sheets",
    ),
}


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    fault: ScanFault  # what the agent is told if nobody comes
    page: Entry | None = None  # the one that is cut off

    @property
    def interrupts(self) -> bool:
        """Whether it struck while paper was moving, so that a sheet may be lost or doubled."""
        return self.kind not in (Code.NO_PAPER, Code.BLANK_DOCUMENT, Code.PAGE_COUNT_MISMATCH, Code.PAGE_CUT_OFF)

    @classmethod
    def of(cls, kind: ProblemKind) -> Self:
        return cls(kind, ScanFault(kind) if isinstance(kind, Code) else ScanFault(*_FAULTS[kind]))

    @classmethod
    def from_fault(cls, fault: ScanFault) -> Self:
        return cls(fault.code, fault)

    @classmethod
    def all_blank(cls, separators: bool) -> Self:
        cause = f"Every side that was scanned is blank{' or a separator' if separators else ''}"
        return cls.from_fault(ScanFault(Code.BLANK_DOCUMENT, cause, "turn the paper over"))

    @classmethod
    def wrong_count(cls, pages: int, expected: int | None) -> Self:
        cause = f"The scan has {pages} pages where {expected} were expected, and nobody confirmed it"
        return cls.from_fault(ScanFault(Code.PAGE_COUNT_MISMATCH, cause, "check the document"))

    @classmethod
    def cut_off(cls, page: Entry) -> Self:
        cause = f"Page {page.number} runs past the end of what the scanner can take"
        return cls(Code.PAGE_CUT_OFF, ScanFault(Code.PAGE_CUT_OFF, cause, "scan it in parts"), page)


@dataclass(frozen=True)
class Insertion:
    """The sides from `first_side` on go after `page`, or take its place."""

    page: PageId
    first_side: int
    replaces: bool


@dataclass(frozen=True)
class State:
    phase: Phase
    glass: bool
    mode: Mode
    problem: Problem | None = None  # the one to show, in PROBLEM
    interruption: Problem | None = None  # the last problem that may have lost or doubled a sheet
    resumed: bool = False  # more paper has gone through since the interruption
    new_sides: int = 0  # from the last FEED
    insertion: Insertion | None = None
    inserted: PageId | None = None  # the first page of the last insertion
    cut_off_shown: frozenset[PageId] = frozenset()

    def to(self, phase: Phase, **changes: Any) -> Self:
        if phase not in NEXT[self.phase]:
            raise RuntimeError(f"a scan cannot go from {self.phase.name} to {phase.name}")
        return replace(self, phase=phase, **changes)

    def interrupted_by(self, problem: Problem) -> Self:
        return replace(self, interruption=problem, resumed=False, mode=Mode.ATTENDED)

    def to_problem(self, problem: Problem) -> Self:
        """Whatever follows a problem, a person has to confirm the pages."""
        return self.to(Phase.PROBLEM, problem=problem, mode=Mode.ATTENDED)
