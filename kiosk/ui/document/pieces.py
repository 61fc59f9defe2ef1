"""A document's paragraphs, as they are set in large type and as they are spoken."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout, QTextOption

from kiosk.api import Phrase
from kiosk.signing.geometry import Box
from kiosk.signing.reflow.model import BLANK, TICKED, UNTICKED, Paragraph
from kiosk.ui.language import translated

_LINE_SPACING, _PARAGRAPH_GAP = 1.15, 0.6
# A paragraph too long to lay out within a frame is cut: after a sentence, or else after a word.
_PIECE = re.compile(r".{1,1500}\Z|.{1,1500}[.!?。]\s|.{1,1500}\s|.{1,1500}", re.DOTALL)


class Piece(NamedTuple):
    text: str
    heading: bool = False
    struck_out: tuple[tuple[int, int], ...] = ()
    box: Box | None = None


def with_caution(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """A page's paragraphs, after a warning if they were read from a picture."""
    if not (paragraphs and paragraphs[0].by_ocr):
        return list(paragraphs)
    caution = Phrase("(This page is a picture. Its text was read by machine, and may have mistakes or gaps.)")
    return [Paragraph(translated(caution), paragraphs[0].box), *paragraphs]


def pieces(paragraph: Paragraph) -> Iterator[Piece]:
    for match in _PIECE.finditer(paragraph.text):
        shifted = ((start - match.start(), end - match.start()) for start, end in paragraph.struck_out)
        inside = tuple((max(start, 0), end) for start, end in shifted if end > 0 and start < len(match[0]))
        yield Piece(match[0], paragraph.heading, inside, paragraph.box)


def lay_out(piece: Piece, font: QFont, width: float) -> QTextLayout:
    font.setWeight(QFont.Weight.DemiBold if piece.heading else QFont.Weight.Normal)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    if starts_right_to_left(piece.text):
        option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    layout = QTextLayout(piece.text.replace("\n", "\N{LINE SEPARATOR}"), font)
    layout.setTextOption(option)
    layout.setFormats([_struck_out(piece.text, start, end) for start, end in piece.struck_out])
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = font.pixelSize() * _PARAGRAPH_GAP
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height() * _LINE_SPACING
    layout.endLayout()
    return layout


def for_speech(paragraph: Paragraph) -> str:
    text = paragraph.text
    for start, end in sorted(paragraph.struck_out, reverse=True):
        words = translated(Phrase("(crossed out: {words})", values={"words": text[start:end]}))
        text = text[:start] + words + text[end:]
    ticked, unticked = translated(Phrase("Ticked:")), translated(Phrase("Not ticked:"))
    text = text.replace(BLANK, translated(Phrase("(blank)")))
    return text.replace(TICKED, ticked).replace(UNTICKED, unticked)


def starts_right_to_left(text: str) -> bool:
    directions = (kind for letter in text if (kind := unicodedata.bidirectional(letter)) in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def _struck_out(text: str, start: int, end: int) -> QTextLayout.FormatRange:
    stretch, style = QTextLayout.FormatRange(), QTextCharFormat()
    style.setFontStrikeOut(True)
    stretch.start, stretch.length = (len(part.encode("utf-16-le")) // 2 for part in (text[:start], text[start:end]))
    stretch.format = style
    return stretch
