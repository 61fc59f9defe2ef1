"""Leads a person through a form, one field at a time."""

from functools import partial
from typing import Any

from kiosk.api import Choice, Phrase, Step, Working
from kiosk.signing.forms.answers import Problem
from kiosk.signing.forms.model import Field, Value
from kiosk.steps.signature import wording
from kiosk.steps.signature.answer_file import AnswerFile, StoredAnswers
from kiosk.steps.signature.form_state import FormState
from kiosk.steps.signature.views import FieldAnswer, Filling, Pages

_NOT_FIXED_BY_TYPING_ON = ("too_long", "no_room", "no_letter")


class FormFilling:
    def __init__(self, step: Step[Any], state: FormState, pages: Pages, file: AnswerFile, at_field: str | None) -> None:
        self._step, self._state, self._pages, self._file = step, state, pages, file
        self._at_field = at_field

    @property
    def _at(self) -> Field | None:
        """Where the round through the fields stands."""
        return self._state.form.by_name.get(self._at_field or "") or next(iter(self._state.led), None)

    async def wait_for_whole_form(self) -> None:
        if not self._state.is_whole.is_set():
            self._step.screens.present(Working("opening"))
            await self._state.is_whole.wait()

    async def lead(self) -> bool:
        """False if the person goes back from the first field."""
        state = self._state
        field = self._at or state.first_missing()
        while field:
            if state.number(field):
                self._at_field = field.name
            match await self._ask(field, in_the_round=True):
                case Field() as tapped:
                    field = tapped
                case Choice.REVIEW:
                    field = state.first_missing()
                case _ if self._at and field is not self._at:  # it was tapped on the way
                    field = self._at
                case Choice.BACK:
                    if not (field := state.before(field)):
                        return False
                case _:
                    field = state.after(field) or state.first_missing()
        return True

    async def correct(self, field: Field) -> None:
        """A field that was tapped outside the round."""
        await self.wait_for_whole_form()
        field = self._state.form.by_name[field.name]
        while isinstance(then := await self._ask(field, in_the_round=False), Field):
            field = then

    async def _ask(self, field: Field, in_the_round: bool) -> Choice | Field:
        """Returns where to go next, once the answer allows that."""
        state = self._state
        self._save()
        number, given, problem = state.number(field) if in_the_round else None, state.value(field), None
        can_skip = bool(number and state.after(field) and not state.first_missing())
        while True:
            keep = partial(self._keep, field)
            answer = await self._step.ask(
                Filling(self._pages, field, given, keep, number, len(state.led), can_skip, problem)
            )
            assert isinstance(answer, FieldAnswer)
            given = answer.given
            if found := self._give(field, given):
                problem = wording.problem(found)
            elif answer.then in (Choice.GO, Choice.REVIEW) and state.is_missing(field):
                problem = wording.missing(field)
            else:
                return answer.then

    def _keep(self, field: Field, given: Value) -> Phrase | None:
        found = self._give(field, given)
        return wording.problem(found) if found and found.code in _NOT_FIXED_BY_TYPING_ON else None

    def _give(self, field: Field, given: Value) -> Problem | None:
        before = self._state.value(field)
        found = self._state.give(field, given)
        if self._state.value(field) != before:
            self._save()
        return found

    def _save(self) -> None:
        self._file.save(StoredAnswers(values=self._state.from_person, at_field=self._at.name if self._at else None))
