"""What a scan shows and asks. Every view is immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Literal

from kiosk.api import Choice, Question, View
from kiosk.steps.scan.arrangement import Arrangement, PageId
from kiosk.steps.scan.contents import Contents
from kiosk.steps.scan.states import Problem, ProblemKind


class ScanChoice(Enum):
    OTHER_SOURCE = auto()
    REVIEW = auto()
    MORE = auto()
    UNDO = auto()


Answer = Choice | ScanChoice
Caution = Literal["several_waiting", "paper_left"]  # why `scanner.auto` does not start by itself


@dataclass(frozen=True)
class ScanAgain:
    page: PageId


@dataclass(frozen=True)
class LoadPaper(Question[Answer]):
    instructions: str | None = None
    card: bool = False
    glass: bool = False
    face: Literal["up", "down"] = "down"
    other_source: bool = False
    both_sides: bool = False
    pages: int = 0
    can_review: bool = False
    by_itself: bool = False  # scanning starts as soon as there is paper
    caution: Caution | None = None
    again: int | None = None  # the page that is to be scanned again
    rest_of: int | None = None  # the page that was cut off


@dataclass(frozen=True)
class TurnOver(Question[Answer]):
    """GO scans the backs; REVIEW does without them."""

    glass: bool
    card: bool = False
    by_itself: bool = False  # scanning starts as soon as there is paper


@dataclass(frozen=True)
class Feeding(Question[Answer]):
    """BACK stops the feeder."""

    sheets: int
    latest: tuple[Path, ...] = ()  # rough pictures of the last few sides
    instructions: str | None = None


@dataclass(frozen=True)
class Finishing(View):
    done: int
    sides: int


@dataclass(frozen=True)
class FixProblem(Question[Answer]):
    """For a page that is cut off, MORE scans the rest of it."""

    problem: Problem
    sheets_kept: int = 0
    next_sheet: int | None = None  # the one to put back first, counted from the start of this stack
    pages: int = 0
    expected: int | None = None
    can_review: bool = False
    offers_the_glass: bool = False
    is_greeting: bool = False


@dataclass(frozen=True)
class Review(Question[Answer | Arrangement | ScanAgain]):
    """An edit is answered with the new arrangement, and the next view shows it."""

    contents: Contents
    sheets: int = 0
    instructions: str | None = None
    expected: int | None = None
    interruption: ProblemKind | None = None
    can_add: bool = True
    can_undo: bool = False
    first_shown: PageId | None = None
    repeats: Mapping[int, int] = field(default_factory=dict)  # a page's number, and that of the one it seems to repeat
