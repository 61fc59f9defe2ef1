"""What every step says alike: the greeting, "Not me", the access check and declining."""

import asyncio
import contextlib
import hmac
from collections.abc import Awaitable
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NoReturn, TypeVar

from pydantic import BaseModel

from kiosk import files
from kiosk.api.arguments import Arguments
from kiosk.api.context import Context, GiveWay
from kiosk.api.names import short_name
from kiosk.api.views import (
    AskAccessCode,
    AskBirthDate,
    Choice,
    DeclineReason,
    Greeting,
    NobodyCame,
    Question,
    Screens,
    Subject,
    WaitingList,
)
from kiosk.api.wording import Wording
from kiosk.outcomes import Code, StepFailed
from kiosk.records.arguments import AccessCheck
from kiosk.waiting import first, uninterrupted

T = TypeVar("T")

GIVE_WAY_SECONDS = 20
TRIES = 3
LISTED = 60
_PROGRESS = "progress.json"

_STOPPING = {
    Code.DECLINED: "The person declined the {noun}; ask them what they would like to do instead.",
    Code.WANTS_PAPER: "The person wants to sign on paper; ask staff to bring a printed copy.",
    Code.NEEDS_STAFF: "The person asked for help with the {noun}; call a member of staff.",
}


class Stage(StrEnum):
    NOT_BEGUN = "not_begun"
    BEGUN = "begun"
    NEARLY_DONE = "nearly_done"


class Progress(BaseModel, defer_build=True):
    """Stored in the action's folder, so that it outlasts giving way and a restart."""

    version: Literal[1] = 1
    stage: Stage = Stage.NOT_BEGUN
    misses: int = 0
    checked_by: AccessCheck | None = None
    language: str | None = None

    @classmethod
    def load(cls, folder: Path) -> "Progress":
        try:
            return cls.model_validate_json((folder / _PROGRESS).read_bytes())
        except FileNotFoundError:
            return cls()

    @classmethod
    def shows_no_work(cls, folder: Path) -> bool:
        """True if the action gave way before anyone began."""
        with contextlib.suppress(ValueError):
            return (folder / _PROGRESS).exists() and cls.load(folder).stage is Stage.NOT_BEGUN
        return False

    def save(self, folder: Path) -> None:
        files.write(folder / _PROGRESS, self.model_dump_json().encode())


def shown_in_public(subject: Subject, wording: Wording, args: Arguments) -> Subject:
    """A short name, and no document while a check guards it."""
    person = subject.person and short_name(subject.person)
    return Subject(person, None if args.access_check else subject.document, wording.name)


def timed_out(wording: Wording) -> StepFailed:
    reason = f"Nobody completed the {wording.noun} at the station in time; check that the person is there."
    return StepFailed(Code.TIMED_OUT, reason)


class Conversation:
    def __init__(
        self, screens: Screens, context: Context, args: Arguments, wording: Wording, subject: Subject, folder: Path
    ) -> None:
        self._screens, self._context, self._args, self._wording, self._folder = screens, context, args, wording, folder
        self._subject = replace(subject, step=wording.name)
        self.progress = Progress()  # the station replaces it with the stored one
        self.has_begun = self._is_first_to_begin = False
        self.empty_since: float | None = None  # when a greeting was shown that then timed out untouched

    async def greet(self, greeting: Question[Any] | None, unanswered: StepFailed | None) -> Any:
        if self.has_begun:
            return await self._ask(greeting, unanswered) if greeting else Choice.GO
        public = shown_in_public(self._subject, self._wording, self._args)
        greeting = greeting or Greeting(public, self._wording.invitation)
        while True:
            answer = await self._or_give_way(self._ask(greeting, unanswered))
            if await self._try_to_begin():
                return answer

    async def begin(self) -> None:
        if not (self.has_begun or await self._try_to_begin()):
            await self.greet(None, None)

    async def ask(self, question: Question[T], unanswered: StepFailed | None) -> T:
        if self._args.access_check:  # a step that does not greet must not get round the check
            await self.greet(None, None)
        answer: T = await self.greet(question, unanswered)
        return answer

    async def reach(self, stage: Stage) -> None:
        self.progress.stage, self.progress.language = stage, self._screens.language
        await self.save()

    async def confirm_declining(self) -> None:
        """Where there is a check, only the person who passes it can decline."""
        if (check := self._pending_check) and not await self._passes(check, to_decline=True):
            return
        try:
            code = await self._screens.ask(DeclineReason(self._wording))
        except NobodyCame:
            raise timed_out(self._wording) from None
        if code:
            raise StepFailed(code, _STOPPING[code].format(noun=self._wording.noun))

    @property
    def _pending_check(self) -> AccessCheck | None:
        return None if self.has_begun else self._args.access_check

    async def _try_to_begin(self) -> bool:
        if (check := self._pending_check) and not await self._or_give_way(self._passes(check)):
            return False
        if not self.has_begun:
            self.has_begun, self._is_first_to_begin = True, self.progress.stage is Stage.NOT_BEGUN
            self._screens.show_subject(self._subject)
            await self.reach(Stage.BEGUN if self._is_first_to_begin else self.progress.stage)
        return True

    async def _ask(self, question: Question[T], unanswered: StepFailed | None = None) -> T:
        loop = asyncio.get_running_loop()
        shown_at = loop.time()
        try:
            while True:
                answer = await self._answer_to(question)
                if answer is Choice.NOT_ME:
                    await self._offer_the_others()
                elif answer is Choice.DECLINE and not isinstance(question, AskAccessCode | AskBirthDate):
                    await self.confirm_declining()
                else:
                    return answer
        except NobodyCame:
            waited = loop.time() - shown_at
            if not self.has_begun and waited <= self._screens.idle_seconds + 0.01:
                self.empty_since = shown_at
            raise unanswered or timed_out(self._wording) from None

    async def _answer_to(self, question: Question[T]) -> T:
        try:
            return await self._screens.ask(question)
        except StepFailed as failure:  # from the help screen, which anyone can use
            if check := self._pending_check:
                reason = f"Someone who has not given the {check} stopped and asked for help; call a member of staff."
                raise StepFailed(failure.code, reason) from None
            raise

    async def _offer_the_others(self) -> None:
        waiting = self._context.waiting_list()
        listed = tuple(islice(waiting.values(), LISTED))
        place = await self._answer_to(WaitingList(listed, len(waiting) - len(listed)))
        if isinstance(place, int):
            if self._is_first_to_begin:  # it was opened by mistake; a step offers "Not me" only until it is given work
                self.progress.stage, self.progress.language = Stage.NOT_BEGUN, None
            raise GiveWay(list(waiting)[place])

    async def _passes(self, check: AccessCheck, to_decline: bool = False) -> bool:
        """False if the person goes back."""
        progress, view = self.progress, AskAccessCode if check == "access_code" else AskBirthDate
        while progress.misses < TRIES:
            question: Question[Any] = view(progress.misses > 0, TRIES - progress.misses, to_decline)
            if (given := await self._ask(question)) is Choice.DECLINE:
                return False
            if hmac.compare_digest(str(given).encode(), getattr(self._args, check).encode()):
                progress.checked_by = check
                return True
            progress.misses += 1
            await self.save()
        reason = f"The person at the station gave a wrong {check} {TRIES} times; check who they are and the value."
        raise StepFailed(Code.WRONG_PERSON, reason)

    async def _or_give_way(self, asking: Awaitable[T]) -> T:
        async def give_way() -> NoReturn:
            await asyncio.sleep(GIVE_WAY_SECONDS)
            while True:
                await self._context.newer_action()
                if (left := GIVE_WAY_SECONDS - self._screens.idle_seconds) <= 0:
                    raise GiveWay
                await asyncio.sleep(left + 0.01)

        return await first(asking, give_way())

    async def save(self) -> None:
        with contextlib.suppress(OSError):  # a full disk must not stop a person who is about to sign
            await uninterrupted(asyncio.to_thread(self.progress.save, self._folder))
