"""Finds the shapes on a page that may be letters, or several letters side by side."""

import cv2
import numpy as np

from kiosk.pages.model import Box
from kiosk.pages.ocr.strokes import Strokes
from kiosk.pages.pixels import Pixels

_LEAST_MM, _MOST_MM = 0.8, 30  # a letter's height
_TALL = 1.9  # times the usual height
_BETWEEN_LINES = 0.35  # a row there has less than this share of the ink in the fullest rows above and below


def find_letters(strokes: Strokes) -> list[Box]:
    """From left to right, in pixels of the masks."""
    _, labels, measures, _ = cv2.connectedComponentsWithStats(strokes.letters)
    left, top, width, height, area = measures[1:].T
    least = _LEAST_MM * strokes.mm
    is_letter = (height >= least) & (height <= _MOST_MM * strokes.mm) & (area > 0.1 * width * height)
    # Behind a card's rounded corner the lid shows, in the shape of a figure.
    rows, columns = strokes.letters.shape
    from_corner = np.maximum(np.minimum(left, columns - left - width), np.minimum(top, rows - top - height))
    is_letter &= from_corner > 2 * strokes.mm
    if not is_letter.any():
        return []
    is_tall = height > _TALL * np.median(height[is_letter])
    boxes = np.column_stack([left, top, left + width, top + height])
    found: list[Box] = list(map(tuple, boxes[is_letter & ~is_tall].tolist()))
    for index in np.flatnonzero(is_letter & is_tall).tolist():
        parts = _line_by_line(boxes[index].tolist(), labels, index + 1)
        found += [part for part in parts if part[3] - part[1] >= least]
    return sorted(found)


def _line_by_line(box: Box, labels: Pixels, label: int) -> list[Box]:
    """Where lines stand close, a tail touches the line below and makes one shape of letters from both."""
    left, top, right, bottom = box
    reach = bottom - top
    ink = np.count_nonzero(labels[top:bottom, max(0, left - reach) : right + reach], axis=1)
    shares = ink / np.minimum(np.maximum.accumulate(ink), np.maximum.accumulate(ink[::-1])[::-1])
    if shares.min() >= _BETWEEN_LINES:
        return [(left, top, right, bottom)]
    cut, parts = top + int(shares.argmin()), []
    for start, stop in ((top, cut), (cut + 1, bottom)):
        x, y, width, height = cv2.boundingRect((labels[start:stop, left:right] == label).view(np.uint8))
        parts += _line_by_line((left + x, start + y, left + x + width, start + y + height), labels, label)
    return parts
