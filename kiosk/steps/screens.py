"""How a step talks to the person. A view is plain data; `ui/` has a screen for each."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, Literal, Protocol, TypeVar

from kiosk.outcomes import Code

T = TypeVar("T")
Task = Literal["signature", "scan"]


class NobodyCame(Exception):
    """A question went unanswered for `station.timeout_seconds`."""


class Choice(Enum):
    GO = auto()
    BACK = auto()
    DECLINE = auto()
    NOT_ME = auto()
    OTHER_SOURCE = auto()
    REVIEW = auto()
    MORE = auto()


class View:
    pass


class Question(View, Generic[T]):
    pass


class Screens(Protocol):
    def present(self, view: View) -> None: ...

    async def ask(self, question: Question[T], *, patient: bool = False) -> T:
        """Raises `NobodyCame`, unless it is patient."""

    def greet(self, language: str | None) -> None:
        """A new person is at the screen: forget the last one's choices, and speak this language if it is known."""


class Idle(View):
    pass


@dataclass
class Working(View):
    on: Literal["opening", "saving"]


@dataclass
class Why(Question[Code | None]):
    """After Escape or the decline button. None goes back."""

    task: Task


@dataclass
class Closing(Question[Choice]):
    task: Task
    ending: Code | Literal["occurred", "withdrawn"]
    pages: int = 0
    copy: Literal["printing", "requested"] | None = None
