"""One page's passages and blanks. Lengths are points, on a page that is brought down to about A4 if it is oversized."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from kiosk.signing.geometry import Box
from kiosk.signing.phrases import continues
from kiosk.signing.places import labels, pairing, scanned_text
from kiosk.signing.places.annotations import Annotation
from kiosk.signing.places.blanks import PIXELS_A_POINT, Blank, find_blanks
from kiosk.signing.places.free_space import scale_of
from kiosk.signing.places.model import PlaceKind
from kiosk.signing.places.passages import Passage, passages
from kiosk.signing.rendering import PdfPage, Word

_SMALLEST_FIELD = 6
_FIGURE = re.compile(r"[$€£]?\d+(?:[.,]\d+)?")
_DATE_SIGNS = ("//", "..", "--", "年月")
_HEADROOM = 140


class PageLayout:
    """Each part is worked out when it is first needed, as most pages need few."""

    def __init__(self, page: PdfPage, annotations: Sequence[Annotation], anchor: str, by_ocr: bool) -> None:
        self._page, self._anchor, self._by_ocr = page, anchor, by_ocr
        self.scale = scale_of(page)
        shown = ((each, page.displayed(each.rect)) for each in annotations)
        self.annotations = {each: box for each, box in shown if min(box.width, box.height) >= _SMALLEST_FIELD}
        """With their boxes on the page at its true size."""

    @cached_property
    def passages(self) -> list[Passage]:
        return passages(self._words)

    @cached_property
    def blanks(self) -> list[Blank]:
        """An annotation stands in for the line under it, but keeps the shape of its cell in a table."""
        blanks, in_cells = [], set()
        in_parts = [each for each in self._printed_blanks if each.parts] or list(_dates_in_parts(self._words))
        whole = [each for each in self._printed_blanks if not any(_covers(date.box, each.box) for date in in_parts)]
        figures = [box for text, box in self._words if _FIGURE.fullmatch(text)]
        whole = [each for each in whole if each.walled or not any(_leads_to(each.box, box) for box in figures)]
        for blank in [part for each in whole for part in pairing.divided(each, self.passages)] + in_parts:
            covers = [each for each in self._annotation_blanks if _covers(each.box, blank.box)]
            if not covers:
                blanks.append(blank)
            elif blank.closed and len(covers) == 1 and covers[0] not in in_cells:
                blanks.append(replace(blank, annotation=covers[0].annotation))
                in_cells.add(covers[0])
        return blanks + [each for each in self._annotation_blanks if each not in in_cells]

    @cached_property
    def labels(self) -> dict[Blank, str]:
        return pairing.pair(self.passages, self.blanks, self.kind_of)

    @cached_property
    def first_request(self) -> float | None:
        """The top of the highest annotation, or text that may label a place. Nothing much higher matters."""
        boxes = [each.box for each in self.passages if self._may_label(each.label)]
        return min((box.top for box in (*boxes, *(each.box for each in self._annotation_blanks))), default=None)

    def kind_of(self, label: str) -> PlaceKind | None:
        return labels.kind_of(label, "firma" in label.casefold() and self._firma_is_company)

    def texts_near(self, box: Box, within: float) -> list[str]:
        """The passages before or above a box that are no blank's label, nearest first."""
        gaps = {
            each: max(-each.box.shared_width(box), 0) / 2 + max(-each.box.shared_height(box), 0)
            for each in self.passages
            if each.box.top < box.bottom - 4 and each.box.left < box.right and each.label not in self.labels.values()
        }
        return [each.label for each in sorted(gaps, key=gaps.__getitem__) if gaps[each] < within]

    def _may_label(self, text: str) -> bool:
        is_signer = labels.is_witness(text) or labels.is_by(text) or text in ("X", "x")
        return bool(self.kind_of(text)) or is_signer or labels.mentions(text, self._anchor)

    def _has_lines_sideways(self) -> bool:
        return bool(find_blanks(self._page.greys(self.scale * PIXELS_A_POINT, annotations=False).T.copy()))

    @property
    def is_illegible(self) -> bool:
        return self._by_ocr and self._scanned_text[1]

    @cached_property
    def _words(self) -> list[Word]:
        if self._by_ocr:
            return self._scanned_text[0]
        return [Word(text, box.scaled(self.scale)) for text, box in self._page.words()]

    @cached_property
    def _scanned_text(self) -> tuple[list[Word], bool]:
        if blanks := self._printed_blanks + self._annotation_blanks:
            return scanned_text.words_round(self._page, self.scale, blanks)
        return [], self._has_lines_sideways()

    @cached_property
    def _firma_is_company(self) -> bool:
        return labels.firma_is_company(" ".join(passage.text for passage in self.passages))

    @cached_property
    def _printed_blanks(self) -> list[Blank]:
        top = 0 if self._by_ocr else max(int(self.first_request or 0) - _HEADROOM, 0)
        return find_blanks(self._page.greys(self.scale * PIXELS_A_POINT, annotations=False), top, dates=self._by_ocr)

    @cached_property
    def _annotation_blanks(self) -> list[Blank]:
        return [Blank(box.scaled(self.scale), annotation=each) for each, box in self.annotations.items()]


def _dates_in_parts(words: Sequence[Word]) -> Iterator[Blank]:
    """Such as `__/__/____`, whose blanks are too short to be told from print on the page's picture."""
    for start in (index for index, word in enumerate(words[:-4]) if word.text.startswith("__")):
        first, sign, second, next_sign, third = words[start : start + 5]
        is_on_one_line = all(continues(left.box, right.box) for left, right in pairwise(words[start : start + 5]))
        if is_on_one_line and sign.text + next_sign.text in _DATE_SIGNS and not (second.text + third.text).strip("_"):
            boxes = [Box(box.left, box.top, box.width, box.height * 0.88) for _, box in (first, second, third)]
            yield Blank(boxes[0].joined(*boxes), parts=tuple(zip(boxes, (sign.text, next_sign.text, ""), strict=True)))


def _leads_to(blank: Box, figure: Box) -> bool:
    """As the dots in a table of contents do, or a row's rule in a price list."""
    return -4 < figure.left - blank.right < 16 and figure.top < blank.bottom < figure.bottom + 8


def _covers(annotation: Box, blank: Box) -> bool:
    """It lies where the writing would."""
    writing = Box.between(blank.left, max(blank.top, blank.bottom - 12), blank.right, blank.bottom)
    narrower = min(annotation.width, blank.width)
    return annotation.shared_width(blank) > 0.3 * narrower and annotation.shared_height(writing) > 3
