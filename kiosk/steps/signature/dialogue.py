"""The screens between Begin and the signature, as a row of stages that a person can walk in both directions."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from kiosk.api import Choice, Stage, Step
from kiosk.signing.forms.model import Field
from kiosk.signing.model import Mark
from kiosk.signing.places.model import Place, Selection
from kiosk.steps.signature.arguments import SignatureArguments
from kiosk.steps.signature.filling import FormFilling
from kiosk.steps.signature.form_state import FormState
from kiosk.steps.signature.original import Original
from kiosk.steps.signature.settings import SigningSettings
from kiosk.steps.signature.views import (
    Checking,
    ConfirmingPlace,
    Initialling,
    Instructions,
    Marking,
    Pages,
    PickingPlace,
    Reading,
    Signed,
    Signing,
)

M = TypeVar("M", bound=Marking)
StageHandler = Callable[[], Awaitable[bool | None]]
"""Returns True to go on, False to go back, or None if it has nothing to ask."""


@dataclass(frozen=True)
class Agreed:
    signed: Signed
    initials: Mark | None
    places: tuple[Place, ...]


class Dialogue:
    def __init__(
        self,
        step: Step[SignatureArguments],
        pages: Pages,
        original: Original,
        selection: Selection,
        state: FormState,
        filling: FormFilling,
    ) -> None:
        self._step, self._args, self._pages, self._original = step, step.args, pages, original
        self._selection, self._state, self._filling = selection, state, filling
        self._picked: Place | None = None
        self._left_empty: set[str] = set()
        self._pads: dict[type[Marking], Any] = {}
        self._initials: Mark | None = None
        self._signed: Signed | None = None

    async def run(self) -> Agreed:
        stages: list[StageHandler] = [self._instruct, self._read, self._fill, self._check, self._pick]
        places = self._to_confirm()
        stages += [partial(self._confirm, place, number, len(places)) for number, place in enumerate(places, 1)]
        stages += [self._initial, self._sign]
        index, forward = 0, True
        while self._signed is None:
            if (answer := await stages[index]()) is not None:
                forward = answer
            index += 1 if forward else -1
        initialled = self._initialled()
        return Agreed(self._signed, self._initials if initialled else None, (*self._signatures(), *initialled))

    async def _instruct(self) -> bool | None:
        if not self._args.instructions:
            return None
        await self._step.ask(Instructions(self._args.instructions, self._may_be_someone_else()))
        return True

    async def _read(self) -> bool | None:
        if not self._pages.sizes:
            return None
        is_first = not self._args.instructions
        view = Reading(self._pages, self._selection.signatures, not is_first, is_first and self._may_be_someone_else())
        return await self._show_pages(view)

    async def _fill(self) -> bool | None:
        await self._filling.wait_for_whole_form()
        return await self._filling.lead() if self._state.led or self._state.first_missing() else None

    async def _check(self) -> bool | None:
        if not (self._state.led or self._state.from_person):
            return None
        while await self._show_pages(Checking(self._pages, self._selection.signatures, can_go_back=True)):
            if not (missing := self._state.first_missing()):
                return True
            await self._filling.correct(missing)
        return False

    async def _show_pages(self, view: Reading) -> bool:
        while isinstance(answer := await self._step.ask(view), Field):
            await self._filling.correct(answer)
            view = replace(view, offers_not_me=view.offers_not_me and self._may_be_someone_else())
        return answer is Choice.GO

    async def _pick(self) -> bool | None:
        if not self._selection.person_picks:
            return None
        answer = await self._step.ask(PickingPlace(self._pages, self._selection.signatures, self._picked))
        if isinstance(answer, Place):
            self._picked = answer
        return isinstance(answer, Place)

    async def _confirm(self, place: Place, number: int, total: int) -> bool:
        # Initials that the agent did not ask for may be another signer's, or stand for a choice.
        optional = place.kind == "initials" and self._args.initials is None and place.id not in self._args.places
        answer = await self._step.ask(ConfirmingPlace(self._pages, place, number, total, optional))
        if answer is Choice.BACK:
            return False
        (self._left_empty.discard if answer else self._left_empty.add)(place.id)
        return True

    async def _initial(self) -> bool | None:
        if not (places := self._initialled()):
            return None
        answer = await self._step.ask(self._pad(Initialling, places))
        if not isinstance(answer, Choice):
            self._initials = answer
        return answer is not Choice.BACK

    async def _sign(self) -> bool:
        consent = {str(code): text for code, text in self._step.settings.section(SigningSettings).consent.items()}
        await self._step.reach(Stage.NEARLY_DONE)
        answer = await self._step.ask(self._pad(Signing, self._signatures(), consent=consent))
        if isinstance(answer, Signed):
            self._signed = answer
        return isinstance(answer, Signed)

    def _pad(self, kind: type[M], places: tuple[Place, ...], **more: Any) -> M:
        """The same view as before if the places are the same, so that the window gives the ink back."""
        args, pages = self._args, self._pages if self._original.is_the_document else None
        is_first = not (self._pages.sizes or args.instructions)
        offers_not_me = is_first and self._may_be_someone_else()
        view = kind(args.signer_name, self._original.name, pages, places, not is_first, offers_not_me, **more)
        if self._pads.get(kind) != view:
            self._pads[kind] = view
        same: M = self._pads[kind]
        return same

    def _may_be_someone_else(self) -> bool:
        """The full name shows only after Begin, so the first screen from then on offers "Not me" too."""
        return not (self._args.access_check or self._state.from_person)

    def _to_confirm(self) -> list[Place]:
        selection = self._selection
        places = [*selection.initials, *(() if selection.person_picks else selection.signatures)]
        if len(places) == 1 and not selection.initials:  # the pad shows it
            return []
        return sorted(places, key=lambda place: (place.page, place.box.bottom))

    def _signatures(self) -> tuple[Place, ...]:
        return (self._picked,) if self._picked else self._selection.signatures

    def _initialled(self) -> tuple[Place, ...]:
        return tuple(place for place in self._selection.initials if place.id not in self._left_empty)
