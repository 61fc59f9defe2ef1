"""The places on one page."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import repeat

from kiosk.signing.forms.model import Form
from kiosk.signing.geometry import Box
from kiosk.signing.places import dates, labels
from kiosk.signing.places.annotations import Annotation
from kiosk.signing.places.blanks import Blank
from kiosk.signing.places.free_space import FOR_INITIALS, FreeSpace
from kiosk.signing.places.model import DateLine, InkArea, Place, PlaceKind, name_of_seal_over
from kiosk.signing.places.page_layout import PageLayout
from kiosk.signing.places.passages import Passage
from kiosk.signing.rendering import PdfPage

CLEAR_PAPER = "Signature"
"""With a number, the name of a field that is made on clear paper."""
_LONGEST_LABEL = 120
_LARGEST: dict[PlaceKind, tuple[int, int]] = {"signature": (280, 46), "initials": (80, 28)}
_NARROWEST: dict[PlaceKind, int] = {"signature": 50, "initials": 14}
_LARGEST_DATE = 80, 16
_SAME_ROW, _TEXT_ABOVE = 14, 80
_LABEL_WITHIN, _CONTEXT_WITHIN, _BLANK_WITHIN, _SHARED_LINE = 45, 100, 300, 200
_MOST_BARE_WORDS, _SHORTEST_SENTENCE = 6, 30


class PagePlaces:
    def __init__(
        self, page: PdfPage, index: int, annotations: Sequence[Annotation], form: Form, anchor: str, by_ocr: bool
    ) -> None:
        self._page, self._index, self._form, self._anchor = page, index, form, anchor
        self.turn = page.turn
        self._layout = PageLayout(page, annotations, anchor, by_ocr)
        self._space = FreeSpace(page, self._layout.annotations.values())

    @property
    def is_illegible(self) -> bool:
        return self._layout.is_illegible

    @property
    def has_text(self) -> bool:
        return bool(self._layout.passages)

    def labelled(self) -> list[Place]:
        """Its signature fields, and the blanks that are labelled for ink or with the anchor."""
        layout = self._layout
        if layout.first_request is None:
            return []
        places = {blank: place for blank in layout.blanks if (place := self._place_in(blank))}
        has_signature = any(place.kind == "signature" for place in places.values())
        for blank, label in layout.labels.items():
            is_signer = (has_signature and labels.is_witness(label)) or (labels.is_by(label) and self._is_named(blank))
            if is_signer and not blank.annotation:
                places.setdefault(blank, self._printed(blank, "signature"))
        if any(place.is_signature_field for place in places.values()):  # its author gave the real places fields
            places = {each: place for each, place in places.items() if each.annotation or not _is_table_row(each)}
        undated = {blank: place for blank, place in places.items() if not place.date_lines}
        for blank, date in dates.dates_of(undated, layout, self._form).items():
            places[blank] = self._dated(places[blank], date)
        return [replace(place, context=self._context(blank, places)) for blank, place in places.items()]

    def without_lines(self) -> list[Place]:
        """Clear paper beside a label such as "Signature:" that has no blank, or beside an anchor that stands alone."""
        layout, places = self._layout, []
        for passage in layout.passages:
            is_prompt = passage.has_colon or passage.text.endswith((")", "）"))
            is_label = is_prompt and layout.kind_of(passage.label) == "signature"
            is_short = labels.word_count(passage.text) <= _MOST_BARE_WORDS
            if (is_label and is_short and not self._heads_text(passage)) or _is_mostly(passage.label, self._anchor):
                leftwards, text = labels.is_right_to_left(passage.text), passage.box.scaled(1 / layout.scale)
                if not self._has_blank(passage, leftwards) and (box := self._space.beside(text, leftwards=leftwards)):
                    place = self._place(self._id(text), passage.label, box)
                    places.append(replace(place, at_anchor=not is_label))
        return places

    def following(self, places: Sequence[Place]) -> list[Place]:
        """The places that a statement or heading such as "I REFUSE" introduces."""
        following = []
        for passage in self._layout.passages:
            if _opens_with(passage, self._anchor):
                text = passage.box.scaled(1 / self._layout.scale)
                under = [each for each in places if text.top < each.box.bottom < text.bottom + _TEXT_ABOVE]
                under = [each for each in under if each.box.shared_width(text) > 0] or under
                first = min((each.box.bottom for each in under), default=0)
                following += [each for each in under if each.box.bottom < first + _SAME_ROW]
        return following

    def clear_paper(self, name: str, kind: PlaceKind, avoiding: Sequence[Place]) -> Place:
        for place in avoiding:
            for area in (*place.areas, *(line.area for line in place.date_lines)):
                if area.page == self._index:
                    self._space.take(area.box)
        box = self._space.emptiest(FOR_INITIALS) if kind == "initials" else self._space.emptiest()
        return self._place(name, None, box, kind)

    def _place_in(self, blank: Blank) -> Place | None:
        layout, annotation = self._layout, blank.annotation
        printed = layout.labels.get(blank, "")
        at_anchor = labels.mentions(printed, self._anchor)
        named: PlaceKind | None = "signature" if _is_mostly(printed, self._anchor) else None
        place = None
        if annotation is None:
            kind = "signature" if printed == "X" else layout.kind_of(printed) or named
            if kind and blank.box.width >= _NARROWEST[kind]:
                place = self._printed(blank, kind)
        elif annotation.kind == "signature":
            place = self._signature_field(blank, annotation, printed)
        elif (field := dates.empty_text_field(blank, self._form)) and not field.format:
            kind, box = layout.kind_of(field.label) or named, layout.annotations[annotation]
            if kind and box.width >= _NARROWEST[kind]:
                place = replace(
                    self._place(field.name, field.label, self._space.clear_part(box), kind), field=field.name
                )
        return place and replace(place, at_anchor=at_anchor)

    def _signature_field(self, blank: Blank, annotation: Annotation, printed: str) -> Place:
        layout = self._layout
        label: str | None = (
            annotation.tooltip or printed or [*layout.texts_near(blank.box, _LABEL_WITHIN), annotation.name][0]
        )
        if (
            annotation.signed
            and annotation.name.startswith(CLEAR_PAPER)
            and not layout.kind_of(annotation.tooltip or printed)
        ):
            label = annotation.tooltip or None
        kinds = (layout.kind_of(each) for each in (annotation.tooltip, printed, labels.spaced(annotation.name)))
        box = layout.annotations[annotation]
        text_fields = (each.name for each in layout.annotations if annotation.signed and each.kind == "field")
        place = self._place(
            next((name for name in text_fields if name_of_seal_over(name) == annotation.name), annotation.name),
            label,
            box if annotation.signed else self._space.clear_part(box),
            next(filter(None, kinds), "signature"),
        )
        area = replace(place.areas[0], widget=annotation.objgen)
        return replace(
            place, field=annotation.name, signed=annotation.signed, has_demands=annotation.has_demands, areas=(area,)
        )

    def _printed(self, blank: Blank, kind: PlaceKind) -> Place:
        label = self._layout.labels[blank]
        lines: tuple[DateLine, ...] = ()
        at_right, date_first = labels.is_right_to_left(label), labels.date_comes_first(label)
        if date_first is not None and blank.box.width >= _SHARED_LINE and kind == "signature":
            date_at_right, box = date_first == at_right, blank.box
            lines = (DateLine(self._area(self._part_of(blank, *_LARGEST_DATE, date_at_right)), label),)
            left = box.left + (0 if date_at_right else _LARGEST_DATE[0])
            blank = replace(blank, box=Box(left, box.top, box.width - _LARGEST_DATE[0], box.height))
        box = self._part_of(blank, *_LARGEST[kind], at_right)
        return replace(self._place(self._id(box), label, box, kind), date_lines=lines)

    def _context(self, blank: Blank, places: dict[Blank, Place]) -> str | None:
        """The nearest text that tells a signature from others with its label, such as "I REFUSE"."""
        place = places[blank]
        namesakes = [each for each, other in places.items() if each is not blank and other.label == place.label]
        if not namesakes or place.kind != "signature":
            return None
        own, *others = (self._layout.texts_near(each.box, _CONTEXT_WITHIN) for each in (blank, *namesakes))
        for rank, text in enumerate(own):
            if not any(_is_alike(text, each) for other in others for each in other[: rank + 1]):
                return _shortened(text)
        return None

    def _is_named(self, blank: Blank) -> bool:
        """The line under it asks for a name or title."""
        box = blank.box
        under = (
            label
            for each, label in self._layout.labels.items()
            if 0 < each.box.bottom - box.bottom < _TEXT_ABOVE / 2 and each.box.shared_width(box) > 0
        )
        return any(map(labels.asks_for_other_thing, under))

    def _has_blank(self, passage: Passage, leftwards: bool) -> bool:
        text = passage.box
        left = text.left - (_BLANK_WITHIN if leftwards else _SAME_ROW)
        after = Box(left, text.top, text.width + _BLANK_WITHIN + _SAME_ROW, text.height + 4)
        stacked = Box(text.left, text.top - _SAME_ROW, text.width, text.height + _TEXT_ABOVE)
        feet = (Box(each.box.left, each.box.bottom - 8, each.box.width, 8) for each in self._layout.blanks)
        return any(
            min(foot.shared_width(zone), foot.shared_height(zone)) > 0 for foot in feet for zone in (after, stacked)
        )

    def _heads_text(self, heading: Passage) -> bool:
        under = (
            each for each in self._layout.passages if 0 < each.box.top - heading.box.top < 2.5 * heading.box.height
        )
        return any(labels.word_count(each.text) > _MOST_BARE_WORDS for each in under)

    def _part_of(self, blank: Blank, width: float, height: float, at_right: bool) -> Box:
        """At the page's true size, and off the sides of a box."""
        box, inset = blank.box, 2 if blank.walled else 1
        width, height = min(box.width - 2 * inset, width), min(box.height, height)
        left = box.right - inset - width if at_right else box.left + inset
        return Box(left, box.bottom - height, width, height).scaled(1 / self._layout.scale)

    def _place(self, name: str, label: str | None, box: Box, kind: PlaceKind = "signature") -> Place:
        return Place(name, self._index, _shortened(label), box, kind, areas=(self._area(box),))

    def _area(self, box: Box) -> InkArea:
        return InkArea(self._index, box, self._page.to_page, self._space.is_dark(box))

    def _id(self, box: Box) -> str:
        """By position, so that it is the same whatever else is found or has been signed."""
        return f"page{self._index + 1}-x{box.left:.0f}-y{box.bottom:.0f}"

    def _dated(self, place: Place, date: Blank) -> Place:
        if place.signed:
            return place
        if date.annotation:
            return replace(place, date_fields=dates.fields_for(date, self._layout, self._form))
        label = self._layout.labels[date]
        if date.parts:
            boxes, signs = zip(*date.parts, strict=True)
            patterns = labels.part_patterns(label, "".join(signs))
            areas = (self._area(box.scaled(1 / self._layout.scale)) for box in boxes)
            return replace(place, date_lines=tuple(map(DateLine, areas, repeat(label), patterns)))
        if date.box.width < dates.NARROWEST:
            return place
        area = self._area(self._part_of(date, *_LARGEST_DATE, labels.is_right_to_left(label)))
        return replace(place, date_lines=(DateLine(area, label),))


def _shortened(text: str | None) -> str | None:
    return text[: _LONGEST_LABEL - 1] + "…" if text and len(text) > _LONGEST_LABEL else text


def _is_alike(text: str, other: str) -> bool:
    """OCR may read the same sentence in two ways. A "not" takes more bytes than its slips, in Chinese too."""
    if text == other or len(text) <= _SHORTEST_SENTENCE:
        return text == other
    steps = SequenceMatcher(None, text, other, autojunk=False).get_opcodes()
    changes = (each for kind, *at in steps if kind != "equal" for each in (text[at[0] : at[1]], other[at[2] : at[3]]))
    return all(len(each.encode()) <= 2 for each in changes)


def _is_table_row(blank: Blank) -> bool:
    return blank.walled and blank.box.height < 16


def _is_mostly(label: str, anchor: str) -> bool:
    """An anchor can make a place of any blank, but only by naming its label and not a word in it."""
    return labels.mentions(label, anchor) and 2 * labels.word_count(anchor) >= labels.word_count(label)


def _opens_with(passage: Passage, anchor: str) -> bool:
    opening = " ".join(passage.text.split()[: len(anchor.split()) + 2])
    return labels.mentions(opening, anchor) and (labels.word_count(anchor) > 1 or _is_mostly(passage.label, anchor))
