"""Dirt on a feeder's glass draws a line that keeps to the same pixels and runs off the end of the paper."""

import cv2
import numpy as np

from kiosk.pages.crop import Paper
from kiosk.pages.image import PageImage
from kiosk.pages.pixels import Pixels

_REACH_MM, _WIDE_REACH_MM = 1.2, 2.8  # half the width of the widest line
_STREAK, _BLACK_STREAK, _BRIGHT_STREAK, _RULING = 16, 90, 4, 7  # contrast, out of 255
_LEAST_RULINGS = 8
_MOST_TINT = 16
_ROWS = 200
_LEAST_SAMPLED = 3  # rows with ink, before all rows are worth a look
_INK = 60  # below the paper, out of 255
_WIDEST_LANE_MM = 1.6
_BESIDE_MM, _LEAST_INK_MM = 7, 6  # the print on each side of a wiped line, and the ink in each of its columns


def runs(flags: Pixels) -> Pixels:
    """The start and the end of each run of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def is_streaked(scan: PageImage, paper: Paper, *, is_cut_off: bool) -> bool:
    left, top, right, bottom = paper.box
    # The paper's own edge, or its shadow, is such a line too.
    margin, end = round((3 if paper.cropped else 7) * scan.mm), round(scan.mm)
    inner = scan.small[top + end : bottom - end, left + margin : right - margin]
    if min(inner.shape[:2]) < 20 * scan.mm:
        return False
    reach, wide_reach = (max(2, round(length * scan.mm)) for length in (_REACH_MM, _WIDE_REACH_MM))
    rows = _some_rows(inner)
    lines = _lines(rows, reach, _STREAK)
    if len(lines) > 1 and not any(_crosses_print(rows, line, reach) for line in lines):
        return False  # printed rules, as on pleading paper
    red, green, blue = cv2.split(rows)
    is_grey = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue)) < _MOST_TINT
    greys = np.where(is_grey, green, 255)[..., None]
    if 0 < len(_lines(greys, wide_reach, _BLACK_STREAK)) < _LEAST_RULINGS:
        return True
    # Dirt may settle in mid-sheet. The rules of a table run off the end as well, if it was cut off.
    if not is_cut_off and len(_lines(greys[_ROWS // 2 :], reach, _BLACK_STREAK)) == 1:
        return True
    if 0 < len(lines) < _LEAST_RULINGS:
        # Ruled paper has a pale or coloured margin line from end to end.
        margins = (inner[:, strip].swapaxes(0, 1) for strip in (np.s_[: 4 * reach], np.s_[-4 * reach :]))
        return all(len(_lines(_some_rows(strip), reach, _RULING)) < _LEAST_RULINGS for strip in margins)
    grey = cv2.cvtColor(rows, cv2.COLOR_RGB2GRAY)
    return _has_bright_line(grey, reach) or _has_wiped_line(inner, grey, scan.mm)


def _some_rows(small: Pixels) -> Pixels:
    rows = np.ascontiguousarray(small[np.linspace(0, len(small) - 1, _ROWS).astype(int)])
    return cv2.cvtColor(rows, cv2.COLOR_YCrCb2RGB)


def _beside(rows: Pixels, reach: int) -> tuple[Pixels, Pixels, Pixels]:
    """Each pixel, and the darker and the lighter of those `reach` to its left and right."""
    left, right = rows[:, : -2 * reach], rows[:, 2 * reach :]
    return rows[:, reach:-reach], cv2.min(left, right), cv2.max(left, right)


def _depths(rows: Pixels, reach: int) -> list[Pixels]:
    """How far each pixel lies below its darker and its lighter side, in the channel where that is furthest."""
    middle, *sides = _beside(rows, reach)
    return [np.maximum.reduce(cv2.split(cv2.subtract(side, middle))) for side in sides]


def _lines(rows: Pixels, reach: int, contrast: int) -> list[int]:
    """The middle column of each dark line from the first row to the last."""
    first, last = (_depths(end, reach)[0].max(axis=0) >= contrast for end in (rows[:3], rows[-3:]))
    if not (first & last).any():
        return []
    least, most = _depths(rows, reach)
    # Where print lies beside the line, it cannot be seen, but neither is it missing.
    is_line = first & last & ((least >= contrast).mean(axis=0) > 0.35) & ((most < contrast / 2).mean(axis=0) < 0.15)
    return [int(start + end - 1) // 2 + reach for start, end in runs(is_line)]


def _crosses_print(rows: Pixels, column: int, reach: int) -> bool:
    near = rows[:, max(0, column - 2 * reach) : column + 2 * reach + 1, 1]
    left, right = (side.any(axis=1) for side in np.array_split(near < np.median(near, axis=0) - _INK, 2, axis=1))
    return bool((left & right).mean() > 0.01)


def _has_bright_line(grey: Pixels, reach: int) -> bool:
    """A line that is brighter than the paper, and wipes out the print that it crosses."""
    middle, darker, lighter = _beside(grey, reach)
    gain = cv2.subtract(middle, lighter)
    is_line = ((gain >= _BRIGHT_STREAK) & (darker > 200)).mean(axis=0) > 0.6
    return bool((is_line & (gain.max(axis=0) > 60) & (middle.min(axis=0) > 200)).any())


def _has_wiped_line(inner: Pixels, some_rows: Pixels, mm: float) -> bool:
    """A line of the paper's colour shows only as a narrow lane through print, in which no line of text has ink.

    A gap between columns is wider. Beside the gap of a table or of typewriting, the letters line up too.
    """
    ink_below, beside = np.median(some_rows[::4, ::4]) - _INK, round(_BESIDE_MM * mm)
    sampled = (some_rows < ink_below).sum(axis=0)
    for start, end in runs(sampled == 0):
        if start < beside or end + beside > len(sampled) or end - start > _WIDEST_LANE_MM * mm:
            continue
        if min(sampled[start - beside : start].mean(), sampled[end : end + beside].mean()) < _LEAST_SAMPLED:
            continue
        ink = (inner[:, start - beside : end + beside, 0] < ink_below).sum(axis=0)
        edge = max(1, round(0.3 * mm))  # the optics soften it
        sides = ink[: beside - edge], ink[edge - beside :]
        is_in_print = all(side.mean() > _LEAST_INK_MM * mm and side.min() > 0.3 * side.mean() for side in sides)
        if is_in_print and ink[beside:-beside].min() < 0.03 * ink.mean():
            return True
    return False
