"""A form while one person fills it in: what it holds, and which fields they are led through."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from kiosk.api import Code, StepFailed
from kiosk.outcomes import quoted
from kiosk.signing.forms import answers
from kiosk.signing.forms.model import Field, Form, Value
from kiosk.signing.model import PreparedDocument
from kiosk.steps.signature.arguments import SignatureArguments


class FormState:
    def __init__(self, document: PreparedDocument, args: SignatureArguments, earlier: Mapping[str, Value]) -> None:
        """`earlier` is what the person answered before a restart.

        Raises `invalid_args`. It may load fonts, so make it off the screen's thread.
        """
        self._fill = args.fill
        self._from_agent = answers.check_values(document.form, args.values)
        self.from_person: dict[str, Value] = {}
        self.take(document)
        for name in earlier.keys() & self.form.by_name.keys():
            self.give(self.form.by_name[name], earlier[name])
        self.is_whole = asyncio.Event()
        """Until it is set, a long form has only the fields of its first pages and those that have a given value."""
        if not self.form.unread:
            self.is_whole.set()

    def take(self, document: PreparedDocument) -> None:
        """The same document, with more of its form. It may load fonts too."""
        self.document, self.form = document, document.form
        form, fill = self.form, self._fill
        if form.fields:
            answers.load_fonts(form)
        self.led = _named(form, fill) if isinstance(fill, tuple) else self._empty(document, fill)
        led = {field.name for field in self.led}
        self.editable = [
            field
            for field in form.fields
            if not field.locked
            and (field.name in led or field.name not in document.date_fields or self._first_value(field))
        ]
        required = (field for field in self.editable if field.required)
        self._needed = [field for field in required if field.name in led or self._first_value(field)]
        self._rank = {field.name: rank for rank, field in enumerate(form.fields)}
        self._led_ranks = [self._rank[field.name] for field in self.led]

    @property
    def values(self) -> Mapping[str, Value]:
        """All that is to be written into the document."""
        return self._from_agent | self.from_person

    @property
    def left_as_given(self) -> tuple[str, ...]:
        """The names of the agent's values that the person has not changed."""
        return tuple(name for name in self._from_agent if name not in self.from_person)

    def value(self, field: Field) -> Value:
        return self.from_person.get(field.name, self._first_value(field))

    def give(self, field: Field, given: object) -> answers.Problem | None:
        """Takes the person's answer, unless it does not fit."""
        first = self._first_value(field)
        # What the document came with is not checked: it may well break its own field's rules.
        value = first if given == first else answers.check(field, given)
        if isinstance(value, answers.Problem):
            return value
        if value == first or not (value or first):  # a box that was only passed stays open for the next signer
            self.from_person.pop(field.name, None)
        else:
            self.from_person[field.name] = value
        return None

    def first_missing(self) -> Field | None:
        """A required field that stands between this person and signing."""
        return next((field for field in self._needed if not self.value(field)), None)

    def is_missing(self, field: Field) -> bool:
        return not self.value(field) and any(needed is field for needed in self._needed)

    def number(self, field: Field) -> int | None:
        """Its place among the fields that the person is led through, from 1."""
        count = bisect_right(self._led_ranks, self._rank[field.name])
        return count if count and self.led[count - 1] is field else None

    def after(self, field: Field) -> Field | None:
        index = bisect_right(self._led_ranks, self._rank[field.name])
        return self.led[index] if index < len(self.led) else None

    def before(self, field: Field) -> Field | None:
        index = bisect_left(self._led_ranks, self._rank[field.name])
        return self.led[index - 1] if index else None

    def _first_value(self, field: Field) -> Value:
        return self._from_agent.get(field.name, field.value)

    def _empty(self, document: PreparedDocument, fill: str) -> list[Field]:
        if fill == "none":
            return []
        return [
            field
            for field in self.form.empty(self._from_agent)
            if not (field.locked or field.name in document.date_fields)
            and (field.required or (fill == "all" and self._from_agent.get(field.name) is not False))
        ]


def _named(form: Form, names: tuple[str, ...]) -> list[Field]:
    for name in names:
        if name not in form.by_name:
            raise StepFailed(Code.INVALID_ARGS, f"In fill: {answers.unknown_field(form, name)}")
        if form.by_name[name].locked:
            reason = f"Field {quoted(name, 200)} is locked by an earlier signature; leave it out of fill."
            raise StepFailed(Code.INVALID_ARGS, reason)
    wanted = set(names)
    return [field for field in form.fields if field.name in wanted]
