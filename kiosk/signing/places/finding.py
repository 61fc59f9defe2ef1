"""Finds every place in a document."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import pikepdf

from kiosk.signing.forms.index import FormIndex
from kiosk.signing.forms.model import Form
from kiosk.signing.geometry import Turn
from kiosk.signing.places import annotations, labels, scanned_text
from kiosk.signing.places.model import Place
from kiosk.signing.places.page_places import CLEAR_PAPER, PagePlaces
from kiosk.signing.places.skimming import skim
from kiosk.signing.places.turning import as_displayed
from kiosk.signing.rendering import PdfPage, PdfPages

_FIRST_SCANS, _LAST_SCANS = 10, 20
_MOST_TURNED_IN_VAIN = 4  # pages: reading a whole batch of handwriting four ways up would take too long
_SAME_ROW = 8
_MOST_TEXT = 200_000


class PlaceFinder:
    def __init__(self, pdf: pikepdf.Pdf, pages: PdfPages, index: FormIndex, anchor: str) -> None:
        self._pages, self._index, self._anchor = pages, index, anchor
        self._sources = list(pdf.pages)
        self._scans: list[int] = []
        self._turns: dict[int, Turn] = {}
        self._turned_in_vain = 0
        self.pages_not_searched = 0
        self.text = ""
        """The start of what the pages say."""
        self.pages_to_search = self._likely_pages()

    def places(self, form: Form) -> list[Place]:
        """In reading order, signed ones too. `form` has the fields of `pages_to_search`."""
        anchor = self._anchor
        found: list[Place] = []
        without_lines: list[Place] = []
        following: set[str] = set()
        for index in self.pages_to_search:
            with self._upright_page(index, form) as page:
                found += (on_page := page.labelled())
                signatures = [place for place in on_page if place.kind == "signature"]
                if anchor and not labels.kind_of(anchor):
                    following |= {place.id for place in page.following(signatures)}
                without_lines += page.without_lines()
                self.pages_not_searched += page.is_illegible

        if following and not any(place.at_anchor for place in found):
            found = [replace(place, at_anchor=place.id in following) for place in found]
        found += [place for place in without_lines if not place.at_anchor]
        if not any(place.at_anchor or labels.mentions(place.label or "", anchor) for place in found):
            found += [place for place in without_lines if place.at_anchor]
        ordered = _in_reading_order(_one_for_each_id(_without_those_under_fields(found)))
        return [as_displayed(place, self._turns) for place in ordered]

    def clear_paper(self, avoiding: Iterable[Place]) -> Place:
        taken = self._index.top_names
        name = next(name for serial in count(1) if (name := f"{CLEAR_PAPER}{serial}") not in taken)
        with self._page(len(self._pages) - 1) as page:
            return page.clear_paper(name, "signature", list(avoiding))

    def page_initials(self, places: Collection[Place], clear_paper: Place) -> Iterator[Place]:
        """For each page without a field for initials: its one line for them, or else clear paper."""
        by_page = defaultdict(list)
        has_line = any(place.kind == "signature" and not place.signed for place in places)
        for place in places if has_line else (*places, clear_paper):
            for index in {area.page for area in place.areas}:
                by_page[index].append(place)
        for index in range(len(self._pages)):
            on_page = by_page[index]
            initials = [each for each in on_page if each.kind == "initials" and not each.signed]
            if any(place.field for place in initials):
                continue
            if len(initials) == 1:
                yield initials[0]
                continue
            with self._page(index) as page:
                yield page.clear_paper(f"page{index + 1}-initials", "initials", on_page)

    def _likely_pages(self) -> list[int]:
        wanted = set(self._index.pages_for_ink)
        scans = []
        for index, (text, may_hold_label) in enumerate(skim(self._pages, self._anchor)):
            if len(self.text) < _MOST_TEXT:
                self.text = f"{self.text}{text}\n"[:_MOST_TEXT]
            if may_hold_label:
                wanted.add(index)
            elif scanned_text.may_be_scan(self._sources[index], text):
                scans.append(index)
        if scans and scanned_text.languages():
            self._scans = scans[:_FIRST_SCANS] + scans[_FIRST_SCANS:][-_LAST_SCANS:]
        self.pages_not_searched = len(scans) - len(self._scans)
        return sorted({*wanted, *self._scans})

    @contextmanager
    def _page(self, index: int) -> Iterator[PagePlaces]:
        with self._pages.page(index) as page:
            yield self._places_on(page, index, Form())

    @contextmanager
    def _upright_page(self, index: int, form: Form) -> Iterator[PagePlaces]:
        with self._pages.page(index) as page:
            if index in self._scans:
                found = self._legible_way_up(page, index, form)
            else:
                found = self._places_on(page.upright(), index, form)
            self._turns[index] = found.turn
            yield found

    def _legible_way_up(self, page: PdfPage, index: int, form: Form) -> PagePlaces:
        displayed = self._places_on(page, index, form)
        if not displayed.is_illegible or self._turned_in_vain >= _MOST_TURNED_IN_VAIN:
            return displayed
        turned = (self._places_on(page.turned(degrees), index, form) for degrees in (90, 270, 180))
        legible = next((each for each in turned if each.has_text and not each.is_illegible), None)
        self._turned_in_vain += not legible
        return legible or displayed

    def _places_on(self, page: PdfPage, index: int, form: Form) -> PagePlaces:
        found = annotations.on_page(self._sources[index])
        return PagePlaces(page, index, found, form, self._anchor, by_ocr=index in self._scans)


def _without_those_under_fields(places: list[Place]) -> list[Place]:
    fields = [place for place in places if place.is_signature_field]

    def is_under_field(place: Place) -> bool:
        return any(each.page == place.page and place.box.contains(*each.box.middle) for each in fields)

    return [place for place in places if place.is_signature_field or not is_under_field(place)]


def _one_for_each_id(places: Iterable[Place]) -> Iterable[Place]:
    """A field with several widgets is one place, and a place that has been signed is its field from then on."""
    merged: dict[str, Place] = {}
    for place in sorted(_in_reading_order(places), key=lambda each: not each.field):
        if first := merged.get(place.id):
            areas = first.areas + (place.areas if place.field else ())
            place = replace(first, areas=areas, at_anchor=first.at_anchor or place.at_anchor)
        merged[place.id] = place
    return merged.values()


def _in_reading_order(places: Iterable[Place]) -> list[Place]:
    rows: list[list[Place]] = []
    for place in sorted(places, key=lambda each: (each.page, each.box.bottom)):
        first = rows[-1][0] if rows else None
        if first and first.page == place.page and place.box.bottom - first.box.bottom < _SAME_ROW:
            rows[-1].append(place)
        else:
            rows.append([place])
    for row in rows:
        row.sort(key=lambda each: each.box.left, reverse=labels.is_right_to_left(row[0].label or ""))
    return [place for row in rows for place in row]
