"""Where the ink goes: the named field, beside the anchor, the first empty signature field, or the emptiest area."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from kiosk.signing.free_space import FreeSpace, clear_part
from kiosk.signing.lettering import plain
from kiosk.signing.model import Box, Spot
from kiosk.signing.rendering import Pages, Sheet
from kiosk.signing.survey import Survey

_SMALLEST_FIELD = 6
_FIELD_WITHIN = 40
_BLANK_WITHIN, _NARROWEST_BLANK = 12, 90
_MOST_MATCHES = 8
_MOST_FIELDS = 4
_NEAR_ENOUGH = 20
_LONGEST_ANCHOR = 200


def spots(pages: Pages, survey: Survey, field: str | None, anchor: str | None) -> Iterator[Spot]:
    """In order of preference, since an earlier signature may forbid some of them."""
    for spot in _candidates(pages, survey, field, anchor):
        with pages.sheet(spot.page) as sheet:
            box = clear_part(sheet, spot.box) if spot.field_exists else spot.box
        yield replace(spot, box=box)


def _candidates(pages: Pages, survey: Survey, field: str | None, anchor: str | None) -> Iterator[Spot]:
    names = (f"Signature{number}" for number in count(1))
    new_name = next(name for name in names if name not in survey.field_names)
    if field:
        yield from _empty_fields(pages, survey, _called(field, survey))
    if anchor and (spot := _beside(pages, survey, anchor, new_name)):
        yield spot
    yield from islice(_empty_fields(pages, survey), _MOST_FIELDS)
    last = len(pages) - 1
    with pages.sheet(last) as sheet:
        spot = Spot(last, _free_space(sheet, survey, last).emptiest(), new_name, False, sheet.to_page)
    yield spot


def _called(wanted: str, survey: Survey) -> set[str]:
    """Forms nest names, as in `form1[0].page2[0].Applicant[0]`, and an agent may know only the last part."""
    if wanted in survey.field_names:
        return {wanted}
    return {
        name
        for name in survey.field_names
        if wanted.casefold() in (name.casefold(), last := name.rpartition(".")[2].casefold(), last.partition("[")[0])
    }


def _empty_fields(
    pages: Pages, survey: Survey, names: set[str] | None = None, page: int | None = None
) -> Iterator[Spot]:
    for widget in survey.widgets:
        name = widget.empty_signature
        if name and (names is None or name in names) and page in (None, widget.page):
            with pages.sheet(widget.page) as sheet:
                spot = Spot(widget.page, sheet.displayed(widget.rect), name, True, sheet.to_page)
            if min(spot.box.width, spot.box.height) >= _SMALLEST_FIELD:
                yield spot


def _beside(pages: Pages, survey: Survey, anchor: str, new_name: str) -> Spot | None:
    """The words may stand in the running text too. The last match with room beside it is the signature block."""
    choices: list[tuple[float, Spot]] = []
    for index, text in islice(_matches(pages, anchor), _MOST_MATCHES):
        fields = [(_gap(text, spot.box), spot) for spot in _empty_fields(pages, survey, page=index)]
        if near := [(gap, spot) for gap, spot in fields if gap < _FIELD_WITHIN]:
            return min(near, key=lambda choice: choice[0])[1]
        with pages.sheet(index) as sheet:
            if blank := _blank_beside(sheet, survey, index, text):
                return Spot(index, blank, new_name, False, sheet.to_page)
            if found := _free_space(sheet, survey, index).beside(text):
                cost, box = found
                choices.append((cost, Spot(index, box, new_name, False, sheet.to_page)))
                if cost < _NEAR_ENOUGH:
                    break
    return min(choices, key=lambda choice: choice[0])[1] if choices else None


def _blank_beside(sheet: Sheet, survey: Survey, index: int, text: Box) -> Box | None:
    """Many forms have a text field where the signature belongs."""
    widgets = [(sheet.displayed(widget.rect), widget.empty_text) for widget in survey.widgets if widget.page == index]
    blanks = [
        box
        for box, is_empty_text in widgets
        if is_empty_text
        and box.width >= _NARROWEST_BLANK
        and box.height >= _SMALLEST_FIELD
        and box.right > text.left
        and _gap(text, box) < _BLANK_WITHIN
        and not any(_holds_middle_of(box, other) for other, is_empty in widgets if not is_empty)  # signed there already
    ]
    return clear_part(sheet, min(blanks, key=lambda box: _gap(text, box))) if blanks else None


def _holds_middle_of(box: Box, other: Box) -> bool:
    return box.left < other.left + other.width / 2 < box.right and box.top < other.top + other.height / 2 < box.bottom


def _matches(pages: Pages, anchor: str) -> Iterator[tuple[int, Box]]:
    """From the end. The blank that an agent may quote with the label is where the ink belongs, so it is left out."""
    words = plain(anchor[:_LONGEST_ANCHOR])
    words = words.strip("_.… ") or words
    if not words:
        return
    within_words = []
    for index in reversed(range(len(pages))):
        with pages.sheet(index) as sheet:
            anywhere = sheet.find(words, whole_words=False)
            whole = sheet.find(words, whole_words=True) if anywhere else []
        yield from ((index, box) for box in reversed(whole))
        within_words += [(index, box) for box in reversed(anywhere) if box not in whole]
    yield from within_words


def _gap(text: Box, field: Box) -> float:
    """A field further along the same line is still the text's own."""
    across = max(field.left - text.right, 0) / 4 + max(text.left - field.right, 0)
    return math.hypot(across, 2 * max(field.top - text.bottom, text.top - field.bottom, 0))


def _free_space(sheet: Sheet, survey: Survey, index: int) -> FreeSpace:
    return FreeSpace(sheet, (sheet.displayed(widget.rect) for widget in survey.widgets if widget.page == index))
