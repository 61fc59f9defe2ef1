"""Places as plain, frozen data, light enough for the station's process."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from kiosk.outcomes import Json
from kiosk.signing.geometry import Box, Matrix

PlaceKind = Literal["signature", "initials"]
DatePart = Literal["day", "month", "year"]


@dataclass(frozen=True)
class InkArea:
    """A box that the seal draws in."""

    page: int
    box: Box
    to_page: Matrix
    """From the displayed page to the page's own coordinates, which may be turned, shifted and scaled."""
    dark: bool = False
    """Ink would not show on it, so it gets a white ground."""
    widget: tuple[int, int] | None = None
    """The object number and generation of the signature field's widget that is there."""
    turned_box: Box | None = None
    """Where the print is not upright: the box on the page that is turned to make it so. `to_page` starts from there."""

    @property
    def frame(self) -> Box:
        """The box as it is drawn in."""
        return self.turned_box or self.box


@dataclass(frozen=True)
class DateField:
    name: str
    part: DatePart | None = None


@dataclass(frozen=True)
class DateLine:
    area: InkArea
    label: str
    """It may ask for a pattern."""
    pattern: str | None = None
    """Such as `dd`, for a part of a date."""


@dataclass(frozen=True)
class Place:
    id: str
    page: int
    """Counted from 0."""
    label: str | None
    """None for clear paper."""
    box: Box
    kind: PlaceKind = "signature"
    signed: bool = False
    field: str | None = None
    """The signature field or text field that the place is. A printed line or box has none."""
    date_fields: tuple[DateField, ...] = ()
    """The empty text field beside it that takes the day of signing, or the three that take its parts."""
    date_lines: tuple[DateLine, ...] = ()
    """The printed line or box beside it that does, or its three parts."""
    context: str | None = None
    """What is printed above it, where another place on its page has the same label."""
    at_anchor: bool = False
    """The request's anchor is printed at it."""
    has_demands: bool = False
    """Its field restricts the seals that it takes."""
    areas: tuple[InkArea, ...] = ()
    """Where its ink goes: one area, or one for each widget of its field."""

    @property
    def is_signature_field(self) -> bool:
        return any(area.widget for area in self.areas)

    def detail(self) -> Json:
        """As the agent sees it."""
        kind = {"kind": self.kind} if self.kind == "initials" else {}
        context = {"context": self.context} if self.context else {}
        return {"id": self.id, "page": self.page + 1, "label": self.label, **kind, **context}


@dataclass(frozen=True)
class PlaceRequest:
    """The agent's arguments."""

    field: str | None = None
    anchor: str | None = None
    places: tuple[str, ...] = ()
    initials: Literal["every_page"] | tuple[str, ...] | None = None


@dataclass(frozen=True)
class Selection:
    """What a request leaves, each in reading order."""

    signatures: tuple[Place, ...]
    """Never empty."""
    initials: tuple[Place, ...] = ()
    person_picks: bool = False
    """The person signs at one of `signatures`, and not at all of them."""


def name_of_seal_over(text_field: str) -> str:
    """The name of the signature field that is added when a text field takes ink."""
    return f"{text_field.replace('.', '_')} signed"


def details(places: Iterable[Place]) -> list[Json]:
    return [place.detail() for place in places]
