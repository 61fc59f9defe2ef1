"""Finds the strokes of print on a page, whatever their shade and whatever lies behind them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from kiosk.pages.ocr.rules import find_rules
from kiosk.pages.pixels import Pixels, above, block, scaled, size_of, turn

_DPI = 150
_WIDEST_STROKE_MM = 3
_FAINTEST = 18  # levels from the ground, out of 255
_NEARBY = 11  # samples each way, which span about 18 by 6 mm


@dataclass(frozen=True)
class Strokes:
    """A page, and masks of it that are `step` times smaller."""

    grey: Pixels
    letters: Pixels
    rules: Pixels  # underlines, frames, tick boxes, leaders and lines to write on
    dpi: float
    step: int

    @property
    def mm(self) -> float:
        """A millimetre, in pixels of the masks."""
        return self.dpi / self.step / 25.4

    def turned(self, quarters: int) -> "Strokes":
        grey, letters, rules = (turn(pixels, quarters) for pixels in (self.grey, self.letters, self.rules))
        return replace(self, grey=grey, letters=letters, rules=rules)


def find_strokes(grey: Pixels, dpi: float) -> Strokes:
    step = max(1, round(dpi / _DPI))
    mm = dpi / step / 25.4
    whole_steps = grey[: max(1, len(grey) // step * step), : max(1, grey.shape[1] // step * step)]
    small = scaled(whole_steps, 1 / step)
    contrast = cv2.absdiff(small, _ground(small, mm))
    # Each stroke is judged against the strongest nearby, so faded print counts and the blur round black print does not.
    strongest = cv2.dilate(contrast, block(2 * mm))
    marks = cv2.compare(contrast, cv2.convertScaleAbs(strongest, alpha=0.36), cv2.CMP_GT) & above(contrast, _FAINTEST)
    rules = find_rules(marks, mm)
    letters = cv2.morphologyEx(cv2.subtract(marks, rules), cv2.MORPH_CLOSE, block(1, 3))  # till print comes in crumbs
    return Strokes(grey, letters, rules, dpi, step)


def _ground(small: Pixels, mm: float) -> Pixels:
    """The page without its strokes, dark or light. The commonest level nearby tells which of the two is print."""
    without_light, without_dark = (
        cv2.morphologyEx(small, wipe, block(_WIDEST_STROKE_MM * mm)) for wipe in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE)
    )
    samples = np.s_[:: max(1, round(0.55 * mm)), :: max(1, round(1.6 * mm))]
    commonest = cv2.medianBlur(np.ascontiguousarray(small[samples]), _NEARBY)
    # Near a banner's end, its light print and the paper beside it outnumber its ground. Plain paper has no vote here.
    votes = 2 * small[samples].astype(np.float32) - without_light[samples] - without_dark[samples]
    is_on_dark = cv2.blur(votes, (_NEARBY, _NEARBY)) < 0
    commonest = np.where(is_on_dark, cv2.erode(commonest, block(_NEARBY, 1)), commonest)
    commonest = cv2.resize(commonest, size_of(small), interpolation=cv2.INTER_NEAREST)
    return cv2.min(cv2.max(commonest, without_light), without_dark)
