"""Chooses the engine for a page. A slip is a card, a passport page or a till receipt.

Tesseract reads clean print as well as the neural reader does and several times sooner, so the models are loaded only
for slips and for what Tesseract doubts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kiosk.pages.ocr import engines, orientation
from kiosk.pages.ocr.languages import beyond_neural_reader
from kiosk.pages.ocr.protocol import Line, LineFinder, Strip
from kiosk.pages.ocr.recognition import read_lines, text_only
from kiosk.pages.ocr.strokes import Strokes

_MOST_DOUBT = 0.2  # of a page's characters
_LEAST_DOUBTED = 25  # characters; a logo or a signature gives fewer


@dataclass(frozen=True)
class Readers:
    languages: Sequence[str]
    models: Path | None = None

    def quarter_turns(self, strokes: Strokes, *, is_slip: bool) -> int | None:
        method = engines.tesseract_method(self.languages, is_slip=is_slip)
        quarters = orientation.quarter_turns(strokes, engines.line_reader(self.languages), method, is_slip=is_slip)
        if quarters is None and is_slip and (neural := self._neural()):
            return orientation.quarter_turns(strokes, neural, engines.NEURAL, is_slip=is_slip)
        return quarters

    def read(self, strokes: Strokes, strips: list[Strip], *, is_slip: bool) -> list[Line]:
        """The text of an upright page, in no order."""
        if is_slip and (neural := self._neural()):
            return _read_neurally(strokes, neural, is_slip=True)
        method = engines.tesseract_method(self.languages, is_slip=is_slip)
        lines = read_lines(strokes, strips, engines.line_reader(self.languages), method)
        sure, total = _characters(lines, method.legible), _characters(lines, 0)
        if total - sure > max(_MOST_DOUBT * total, _LEAST_DOUBTED) and (neural := self._neural()):
            again = _read_neurally(strokes, neural, is_slip=False)
            if _characters(again, engines.NEURAL.legible) > sure:
                return again
        return text_only(lines, method, is_slip=is_slip)

    def _neural(self) -> LineFinder | None:
        return engines.neural(self.models) if self.models and not beyond_neural_reader(self.languages) else None


def _read_neurally(strokes: Strokes, neural: LineFinder, *, is_slip: bool) -> list[Line]:
    lines = read_lines(strokes, neural.find_lines(strokes.grey, strokes.dpi), neural, engines.NEURAL)
    return text_only(lines, engines.NEURAL, is_slip=is_slip)


def _characters(lines: list[Line], least_confidence: float) -> int:
    """Letters and digits."""
    words = (word for line in lines for word in line.words if word.confidence >= least_confidence)
    return sum(sum(map(str.isalnum, word.text)) for word in words)
