"""Pages as PDFium shows them: with form values and earlier signatures."""

import ctypes
import io
import math
import re
import statistics
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pikepdf
import pypdfium2 as pdfium
from numpy.typing import NDArray

from kiosk.signing.geometry import Box, Matrix, Picture, Rect, Turn
from kiosk.signing.pdf_objects import number

_MOST_PIXELS = 12_000_000
_LONGEST_SIDE = 16_000
_LETTERS_SAMPLED = 30
SOFT_HYPHEN = "\xad"
_LINE_END_HYPHENS = {0x02: SOFT_HYPHEN, 0xFFFE: SOFT_HYPHEN}  # PDFium's marks for them
# Letters and their marks, without the Arabic digits, which run to the right.
_RIGHT_TO_LEFT = re.compile(
    "[\\u0591-\\u05f4\\u0620-\\u065f\\u066e-\\u06ef\\u06fa-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+"
)
_ALEF_LAM = re.compile("[\\u0622\\u0623\\u0625\\u0627]\\u0644")
LEADER = re.compile(r"_{2,}|\.{3,}|…+")
_WORD = re.compile(rf"{LEADER.pattern}|(?:(?!{LEADER.pattern})[^\s{SOFT_HYPHEN}])+{SOFT_HYPHEN}?")


class Word(NamedTuple):
    text: str
    box: Box


class PdfPage:
    """One page, and the way between its own coordinates and what is displayed, which is measured in points."""

    def __init__(self, page: "pdfium.PdfPage", unit: float, degrees: int = 0) -> None:
        self._page, self._unit = page, unit
        self.width, self.height = (side * unit for side in page.get_size())
        left, bottom, right, top = page.get_bbox()
        step = 1 / unit
        turns: dict[int, Matrix] = {
            0: (step, 0, 0, -step, left, top),
            90: (0, step, step, 0, left, bottom),
            180: (-step, 0, 0, step, right, bottom),
            270: (0, -step, -step, 0, right, top),
        }
        self.turn = Turn(degrees, self.width, self.height, turns[page.get_rotation()])
        self.to_page = turns[(page.get_rotation() + degrees) % 360]
        if degrees % 180:
            self.width, self.height = self.height, self.width

    def turned(self, degrees: int) -> "PdfPage":
        """The same page, measured and drawn as if it were displayed so much further clockwise."""
        return PdfPage(self._page, self._unit, degrees) if degrees else self

    def upright(self) -> "PdfPage":
        """Turned so that most of its text runs to the right."""
        handle, matrix, count = self._text.raw, pdfium.raw.FS_MATRIX(), self._text.count_chars()
        (a, b, c, d, _, _), votes = self.to_page, [0]
        for index in range(0, count, count // _LETTERS_SAMPLED + 1):
            if pdfium.raw.FPDFText_GetUnicode(handle, index) > ord(" "):
                pdfium.raw.FPDFText_GetMatrix(handle, index, matrix)
                size = pdfium.raw.FPDFText_GetFontSize(handle, index)  # which may be negative
                angle = math.atan2(size * (c * matrix.a + d * matrix.b), size * (a * matrix.a + b * matrix.b))
                votes.append(-round(math.degrees(angle) / 90) % 4 * 90)
        return self.turned(statistics.mode(votes))

    def displayed(self, rect: Rect) -> Box:
        """The visible part of a rectangle."""
        a, b, c, d, e, f = self.to_page
        scale = self._unit**2
        x0, y0, x1, y1 = (rect[0] - e) * scale, (rect[1] - f) * scale, (rect[2] - e) * scale, (rect[3] - f) * scale
        left, right = _span(a * x0 + b * y0, a * x1 + b * y1, self.width)
        top, bottom = _span(c * x0 + d * y0, c * x1 + d * y1, self.height)
        return Box.between(left, top, right, bottom)

    def text(self) -> str:
        """What is printed, without form values."""
        return str(self._text.get_text_range()).translate(_LINE_END_HYPHENS)

    def words(self) -> list[Word]:
        """The visible words in the order of the page's content. A run of underscores or dots is a word of its own."""
        handle = self._text.raw
        codes = (pdfium.raw.FPDFText_GetUnicode(handle, index) for index in range(self._text.count_chars()))
        letters = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes).translate(_LINE_END_HYPHENS)
        words = []
        for match in _WORD.finditer(_RIGHT_TO_LEFT.sub(self._in_typed_order, letters)):
            # With two directions in a word, its first and last letter need not be its ends.
            indices = range(*match.span()) if _RIGHT_TO_LEFT.search(match[0]) else (match.start(), match.end() - 1)
            lefts, bottoms, rights, tops = zip(*(self._text.get_charbox(at, loose=True) for at in indices), strict=True)
            box = self.displayed((min(lefts), min(bottoms), max(rights), max(tops)))
            if box.width and box.height:
                words.append(Word(match[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace"), box))
        return words

    def _in_typed_order(self, run: re.Match[str]) -> str:
        """PDFium gives the Arabic and Hebrew of some programs, such as Chromium, backwards. Positions tell."""
        handle, matrix = self._text.raw, pdfium.raw.FS_MATRIX()
        pdfium.raw.FPDFText_GetMatrix(handle, run.start(), matrix)

        def along_the_line(index: int) -> float:
            x, y = ctypes.c_double(), ctypes.c_double()
            pdfium.raw.FPDFText_GetCharOrigin(handle, index, x, y)
            return float(x.value * matrix.a + y.value * matrix.b)

        def ligature_in_order(pair: re.Match[str]) -> str:
            """Two letters at one position are the ligature of lam and alef, in that order."""
            one, other = (along_the_line(indices[at]) for at in (pair.start(), pair.start() + 1))
            return pair[0][::-1] if one == other else pair[0]

        step = -1 if along_the_line(run.start()) < along_the_line(run.end() - 1) else 1
        indices = range(*run.span())[::step]
        return _ALEF_LAM.sub(ligature_in_order, run[0][::step])

    def greys(self, scale: float, *, annotations: bool) -> NDArray[np.uint8]:
        """At `scale` pixels a point."""
        bitmap = self._page.render(
            scale * self._unit, self.turn.degrees, grayscale=True, may_draw_forms=annotations, draw_annots=annotations
        )
        return np.array(bitmap.to_numpy(), np.uint8)

    def picture(self, width: int) -> Picture:
        shape = self.height / self.width
        width = max(int(min(width, math.sqrt(_MOST_PIXELS / shape), _LONGEST_SIDE / shape, _LONGEST_SIDE)), 1)
        scale = (width - 0.01) / self.width * self._unit  # PDFium's wrapper rounds the size up
        bitmap = self._page.render(scale, self.turn.degrees, force_bitmap_format=pdfium.raw.FPDFBitmap_BGRx)
        return Picture(bitmap.width, bitmap.height, bytes(bitmap.buffer))

    @cached_property
    def _text(self) -> "pdfium.PdfTextPage":
        return self._page.get_textpage()  # closed with the page

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._page.close()


class PdfPages:
    def __init__(self, file: Path | bytes, *, forms: bool = True) -> None:
        """Without `forms`, fields are not drawn, and a page with many of them loads faster."""
        self.file = file
        self._pdf = pdfium.PdfDocument(file)
        if forms:
            self._pdf.init_forms()
        if self._pdf.formenv:
            pdfium.raw.FPDF_RemoveFormFieldHighlight(self._pdf.formenv)

    def __len__(self) -> int:
        return len(self._pdf)

    def sizes(self) -> tuple[tuple[float, float], ...]:
        sizes = ((self._pdf.get_page_size(index), self._units.get(index, 1)) for index in range(len(self)))
        return tuple((width * unit, height * unit) for (width, height), unit in sizes)

    def page(self, index: int) -> PdfPage:
        return PdfPage(self._pdf[index], self._units.get(index, 1))

    @cached_property
    def _units(self) -> dict[int, float]:
        """Points to a unit, by page, where a page sets `UserUnit`. PDFium ignores it."""
        source = io.BytesIO(self.file) if isinstance(self.file, bytes) else self.file
        with pikepdf.open(source, inherit_page_attributes=False) as pdf:
            units = (number(page.obj.get("/UserUnit")) for page in pdf.pages)
            return {index: unit for index, unit in enumerate(units) if unit > 0}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pdf.close()


def _span(one: float, other: float, length: float) -> tuple[float, float]:
    """The two in order, and within 0 to `length`."""
    start, end = (one, other) if one <= other else (other, one)
    return min(max(start, 0), length), min(max(end, 0), length)
