"""How a step talks to the person. A view is plain data; each has a screen, and the screens of these are in `ui/`."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import Generic, Literal, Protocol, TypeVar

from kiosk.api.wording import INVITATION, Phrase, Wording
from kiosk.outcomes import Code

T = TypeVar("T")


class NobodyCame(Exception):
    """A question went unanswered for `station.timeout_seconds`."""


class Choice(Enum):
    GO = auto()
    BACK = auto()
    DECLINE = auto()
    NOT_ME = auto()
    REVIEW = auto()


class View:
    pass


class Question(View, Generic[T]):
    pass


@dataclass(frozen=True)
class Subject:
    """Whose step it is, and which document. Both are untrusted text."""

    person: str | None = None
    document: str | None = None
    step: Phrase | None = None  # the step's `Wording.name`; the station fills it in


class Screens(Protocol):
    @property
    def language(self) -> str:
        """The code of the language that the screen speaks now."""

    @property
    def idle_seconds(self) -> float:
        """Since the last touch or key. It is 0 while a person waits for help."""

    def present(self, view: View) -> None: ...

    async def ask(self, question: Question[T], *, no_timeout: bool = False) -> T:
        """Raises `NobodyCame` unless `no_timeout` is set, and `StepFailed` if the person stops at the help screen."""

    def greet(self, language: str | None) -> None:
        """A new person is at the screen: forget the last one's choices, and speak this language if it is known."""

    def show_subject(self, subject: Subject | None) -> None:
        """Name it on every screen from now on, exactly as given."""


class Idle(View):
    pass


@dataclass(frozen=True)
class Working(View):
    on: Literal["opening", "saving"]


@dataclass(frozen=True)
class DeclineReason(Question[Code | None]):
    """After Escape or the decline button. None goes back."""

    wording: Wording


@dataclass(frozen=True)
class Closing(Question[Choice]):
    ending: Code | Literal["occurred", "withdrawn"]
    title: Phrase
    lines: tuple[Phrase, ...] = ()
    picture: str = "desk"


@dataclass(frozen=True)
class Notice(Question[Choice]):
    """Something to read before going on."""

    title: Phrase
    lines: tuple[Phrase, ...] = ()
    picture: str = "desk"


@dataclass(frozen=True)
class Choose(Question[int]):
    """Answers with the place of the chosen option, from 0."""

    title: Phrase
    options: tuple[Phrase, ...]
    picture: str = "desk"


@dataclass(frozen=True)
class Greeting(Question[Choice]):
    """The ready greeting. Answers with GO, NOT_ME or DECLINE."""

    subject: Subject
    invitation: Phrase = INVITATION


@dataclass(frozen=True)
class WaitingList(Question[int | Choice]):
    """After "Not me": the others who wait, newest first. Answers with a place in the list, from 0, or BACK."""

    subjects: tuple[Subject, ...]
    left_out: int = 0


@dataclass(frozen=True)
class AskAccessCode(Question[str | Choice]):
    """Answers with one digit or more, NOT_ME, or DECLINE to go back to the greeting."""

    missed: bool
    tries_left: int
    to_decline: bool = False  # it is asked because someone wants to decline


@dataclass(frozen=True)
class AskBirthDate(Question[date | Choice]):
    """Answers with a date, NOT_ME, or DECLINE to go back to the greeting."""

    missed: bool
    tries_left: int
    to_decline: bool = False
