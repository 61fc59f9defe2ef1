"""Brings places that were found on a page turned upright back to the page as it is displayed."""

from collections.abc import Mapping
from dataclasses import replace

from kiosk.signing.geometry import Turn
from kiosk.signing.places.model import InkArea, Place


def as_displayed(place: Place, turns: Mapping[int, Turn]) -> Place:
    """Ink and dates run along the print. In a signature field, which may be any shape, ink stays upright."""

    def moved(area: InkArea) -> InkArea:
        if not (turn := turns[area.page]).degrees:
            return area
        if area.widget:
            return replace(area, box=turn.undone(area.box), to_page=turn.to_page)
        return replace(area, box=turn.undone(area.box), turned_box=area.box)

    return replace(
        place,
        box=turns[place.page].undone(place.box),
        areas=tuple(map(moved, place.areas)),
        date_lines=tuple(replace(line, area=moved(line.area)) for line in place.date_lines),
    )
