"""Text in any script as PDF outlines, which need no embedded font and look the same in every reader."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import pikepdf
import uharfbuzz as hb
from fontTools.pens.basePen import BasePen
from fontTools.unicodedata import script

from kiosk.signing import directions
from kiosk.signing.fonts import UNITS, Face

Point = tuple[float, float]
UNSEEN_FONT = "/Unseen"
"""The name under which `Line.drawn` expects Courier. It is never drawn, so PDF/A does not ask for its file."""
UNSEEN_FONT_ENTRIES = {"Type": "Font", "Subtype": "Type1", "BaseFont": "Courier", "Encoding": "WinAnsiEncoding"}
_UNSEEN_ADVANCE = 0.6
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class Line:
    text: str
    width: float
    """At size 1."""
    outlines: str

    def drawn(self, x: float, y: float, size: float) -> str:
        """PDF operators, in the current fill colour, over invisible text for search, copying and screen readers."""
        if not self.text:
            return ""
        stretch = size * self.width / len(self.text) / _UNSEEN_ADVANCE
        return (
            f"q {size / UNITS:.6f} 0 0 {size / UNITS:.6f} {x:.2f} {y:.2f} cm\n{self.outlines}Q\n"
            f"q /Span <</ActualText <FEFF{self.text.encode('utf-16-be').hex()}>>> BDC "
            f"BT 3 Tr {UNSEEN_FONT} 1 Tf {stretch:.3f} 0 0 {size:.3f} {x:.2f} {y:.2f} Tm "
            f"<{self.text.encode('cp1252', 'replace').hex()}> Tj ET EMC Q\n"
        )


def resources() -> pikepdf.Dictionary:
    """What content with drawn lines in it needs."""
    font = {f"/{key}": pikepdf.Name(f"/{value}") for key, value in UNSEEN_FONT_ENTRIES.items()}
    return pikepdf.Dictionary(Font={UNSEEN_FONT: font})


def plain(text: str) -> str:
    """One line, without control characters."""
    kept = (letter for letter in text if letter.isprintable() or letter.isspace() or letter in _JOINERS)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def typeset(text: str, fonts: list[Face]) -> Line:
    text, advance, outlines = plain(text), 0, ""
    for face, glyph, position in _glyphs(text, fonts):
        if path := _outline(face, glyph):
            outlines += f"q 1 0 0 1 {advance + position.x_offset} {position.y_offset} cm {path}f Q\n"
        advance += position.x_advance
    return Line(text, advance / UNITS, outlines)


def shortened(text: str, width: float, fonts: list[Face]) -> Line:
    """With an ellipsis if it is wider than `width` at size 1."""
    text = plain(text)
    count = _fitting(text, width, fonts)
    return typeset(text if count == len(text) else text[: _fitting(text, width - 1, fonts)] + "…", fonts)


def wrapped(text: str, width: float, fonts: list[Face]) -> Iterator[Line]:
    for paragraph in text.splitlines():
        rest = plain(paragraph)
        if not rest:
            yield typeset("", fonts)
        while rest:
            count = max(_fitting(rest, width, fonts), 1)
            if count < len(rest) and " " in rest[: count + 1]:
                count = rest.rindex(" ", 0, count + 1)
            yield typeset(rest[:count], fonts)
            rest = rest[count:].lstrip()


def _fitting(text: str, width: float, fonts: list[Face]) -> int:
    """How many letters fit."""
    fits, too_many = 0, min(len(text), max(int(width * 8), 0)) + 1
    count = too_many - 1
    while count > fits:
        if sum(position.x_advance for _, _, position in _glyphs(text[:count], fonts)) <= width * UNITS:
            fits = count
        else:
            too_many = count
        count = (fits + too_many) // 2
    return fits


def _glyphs(text: str, fonts: list[Face]) -> Iterator[tuple[Face, int, "hb.GlyphPosition"]]:
    styled = zip(text, directions.levels(text), _scripts_and_fonts(text, fonts), strict=True)
    runs = [
        (level, (fonts[font], "".join(letter for letter, _, _ in run)))
        for (level, (_, font)), run in groupby(styled, key=lambda item: item[1:])
    ]
    for level, (face, letters) in directions.left_to_right(runs):
        buffer = hb.Buffer()
        buffer.add_str(letters)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if level % 2 else "ltr"
        hb.shape(face.font, buffer)
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            yield face, info.codepoint, position


def _scripts_and_fonts(text: str, fonts: list[Face]) -> Iterator[tuple[str, int]]:
    """Marks and joiners stay with the letter before them, or they would not be shaped together."""
    writing, font = "Zyyy", 0
    for letter in text:
        clings = unicodedata.category(letter).startswith("M") or letter == "\u0640"  # Arabic's stretching stroke
        if not (letter in _JOINERS or (clings and fonts[font].has(letter))):
            writing = writing if script(letter) == "Zyyy" else script(letter)
            font = next((number for number, face in enumerate(fonts) if face.has(letter)), 0)
        yield writing, font


@lru_cache(maxsize=1024)
def _outline(face: Face, glyph: int) -> str:
    pen = _PathPen()
    face.font.draw_glyph_with_pen(glyph, pen)
    return pen.operators


class _PathPen(BasePen):  # type: ignore[misc]
    operators = ""

    def _add(self, operator: str, *points: Point) -> None:
        self.operators += "".join(f"{x:.0f} {y:.0f} " for x, y in points) + operator

    def _moveTo(self, point: Point) -> None:
        self._add("m ", point)

    def _lineTo(self, point: Point) -> None:
        self._add("l ", point)

    def _curveToOne(self, *points: Point) -> None:
        self._add("c ", *points)

    def _closePath(self) -> None:
        self._add("h\n")
