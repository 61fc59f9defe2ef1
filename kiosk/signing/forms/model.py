"""A form as plain, frozen data, light enough for the station's process."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

from kiosk.signing.forms.formats import Format, NumberFormat
from kiosk.signing.geometry import Box

MAX_FIELDS = 10_000

Value = str | bool | tuple[str, ...]
"""Text as the page shows it, a tick, a choice's label, or the labels chosen in a list that takes several."""
FieldType = Literal["text", "check", "choice"]
Keyboard = Literal["text", "number", "date", "phone", "email"]


@dataclass(frozen=True)
class TextArea:
    """The room for text in a widget, in the page's own units, and the type that the form asks for."""

    width: float
    height: float
    font: str = ""
    size: float = 0
    """Zero lets the size follow the room."""
    multiline: bool = False
    cells: int = 0
    """How many cells a comb has."""


@dataclass(frozen=True)
class Widget:
    """One of the places where a field is shown."""

    page: int
    """Counted from 0."""
    box: Box
    area: TextArea | None = None
    choice: str | None = None
    """For a radio button, the label of the choice that it stands for."""


@dataclass(frozen=True)
class Choice:
    label: str
    """What the person reads and the agent gives. No two choices of a field share one."""
    stored: str
    """What the file holds for it."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    type: FieldType
    widgets: tuple[Widget, ...]
    """In reading order."""
    value: Value = ""
    required: bool = False
    locked: bool = False
    """An earlier signature covers it, so it cannot change."""
    choices: tuple[Choice, ...] = ()
    multiple: bool = False
    """Several choices may be picked, and the value is a tuple."""
    editable: bool = False
    """A choice field that also takes other text."""
    multiline: bool = False
    comb: bool = False
    password: bool = False
    max_length: int | None = None
    format: Format | None = None
    keyboard: Keyboard = "text"
    shares_label: bool = False
    """Another field has the same label."""
    context: str = ""
    """The heading that tells it from those fields, if there is one."""

    @property
    def page(self) -> int:
        return self.widgets[0].page

    @property
    def box(self) -> Box:
        return self.widgets[0].box

    @property
    def extent(self) -> Box:
        """All the buttons of a group on its first page, or else the first box."""
        buttons = [each.box for each in self.widgets if each.choice is not None and each.page == self.page]
        return self.box.joined(*buttons) if buttons else self.box

    @property
    def filled(self) -> bool:
        return bool(self.value)


@dataclass(frozen=True)
class Entry:
    """A field's value as the file holds it."""

    name: str
    stored: Value


@dataclass(frozen=True)
class Form:
    fields: tuple[Field, ...] = ()
    """In reading order, without hidden fields and those that the form's author made read-only."""
    calculates: bool = False
    """Whether the form has scripts that calculate values. The station runs none."""
    unread: frozenset[int] = frozenset()
    """The pages of a long form that have fields which are not in `fields` yet."""

    @cached_property
    def by_name(self) -> Mapping[str, Field]:
        return {field.name: field for field in self.fields}

    def empty(self, values: Mapping[str, Value]) -> list[Field]:
        """The fields that have no value once these are filled in. An unticked box has none."""
        return [field for field in self.fields if not values.get(field.name, field.value)]

    def entries(self, values: Mapping[str, Value], page: int | None = None) -> tuple[Entry, ...]:
        """What to write for checked values, on one page or on all."""
        answered = ((self.by_name[name], value) for name, value in values.items())
        return tuple(
            Entry(field.name, _stored(field, value))
            for field, value in answered
            if not field.locked and (page is None or any(widget.page == page for widget in field.widgets))
        )


def _stored(field: Field, value: Value) -> Value:
    if isinstance(value, bool):
        return value
    stored = {choice.label: choice.stored for choice in field.choices}
    if not isinstance(value, str):
        return tuple(stored[label] for label in value)
    if isinstance(field.format, NumberFormat) and isinstance(amount := field.format.amount(value), Decimal):
        return f"{amount:f}"
    return stored.get(value, value)
