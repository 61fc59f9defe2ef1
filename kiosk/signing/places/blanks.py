"""Finds the lines and boxes that can be written on. It looks at the page's picture, so that rules, underscores, dots,
table cells and scans are all alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from kiosk.signing.geometry import Box
from kiosk.signing.places.annotations import Annotation
from kiosk.signing.places.tints import outline_tints

PIXELS_A_POINT = 2
# Lengths are pixels.
_EDGE_CONTRAST, _CLEAN_EDGE_CONTRAST = 20, 9
_THICKEST_RULE = 7
_SHORTEST_STROKE, _WIDEST_GAP, _SHORTEST_BLANK = 24, 12, 44
_STEEPEST = 0.06
_SPECK = 12
_CLEARANCE, _LOWEST, _ROOMY, _HIGHEST = 4, 17, 28, 150
_ROOMY_WIDTH = 100
_SHORTEST_PART, _ROUND_A_SLASH, _WIDEST_SLASH, _LOWEST_SLASH, _LEAST_SLANT = 16, 30, 16, 9, 0.12
_WALL_WITHIN = 13
_WALLS = (np.arange(2, 25), np.arange(12, 37))  # from a square corner, and from a round one

Mask = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Blank:
    box: Box
    """The clear paper on a rule, or an annotation's rectangle."""
    rule: Box | None = None
    """The whole rule, of which other parts may be written on."""
    walled: bool = False
    """A side rises from the rule: it is a box or a table's cell."""
    closed: bool = False
    """A box with nothing in it."""
    tops_a_box: bool = False
    """Sides hang from the rule, so what is under it belongs to another cell."""
    drop: float = 0
    """How much lower its right end is than its left, on a scan that is askew."""
    annotation: Annotation | None = None
    parts: tuple[tuple[Box, str], ...] = ()
    """Of a date such as `__/__/____`: each blank, and the sign after it."""


def find_blanks(greys: Mask, below: int = 0, *, dates: bool = False) -> list[Blank]:
    """In points, for a picture at `PIXELS_A_POINT`. It is searched only `below` so many points from its top.

    With `dates`, those such as `__/__/____` are looked for too.
    """
    skipped = below * PIXELS_A_POINT
    gradient = cv2.morphologyEx(greys[skipped:], cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    sample = gradient[::3, ::3]
    is_clean = np.count_nonzero(sample) < 1.5 * np.count_nonzero(sample > _EDGE_CONTRAST)  # no scanner's noise
    edges = (gradient > (_CLEAN_EDGE_CONTRAST if is_clean else _EDGE_CONTRAST)).astype(np.uint8)
    if not is_clean:
        outline_tints(greys[skipped:], edges)
    if not edges.any():
        return []
    _, shapes, sizes, _ = cv2.connectedComponentsWithStats(edges)
    shapes = np.asarray(shapes, np.int32)
    is_flat = (sizes[:, cv2.CC_STAT_HEIGHT] < _THICKEST_RULE).astype(np.uint8)
    is_print = (sizes[:, cv2.CC_STAT_AREA] > _SPECK).astype(np.uint8)
    is_flat[0] = is_print[0] = 0

    thin = edges - _opened(edges, _THICKEST_RULE + 2, 1)
    pieces = _opened(thin, 1, _SHORTEST_STROKE + 1) | is_flat.take(shapes)
    marks = np.pad(is_print.take(shapes), ((_HIGHEST + skipped, _HIGHEST), (0, 0)))
    rules = _rules(pieces, _WIDEST_GAP, _HIGHEST + skipped)
    blanks = [blank for rule in rules for blank in _on_rule(marks, *rule)]
    if dates:
        rules = _rules(_opened(thin, 1, _SHORTEST_PART + 1), _ROUND_A_SLASH, _HIGHEST + skipped)
        blanks += [blank for rule in rules for blank in _dates_on_rule(marks, *rule)]
    return blanks


def _rules(pieces: Mask, gap: int, lower_by: int) -> Iterator[tuple[NDArray[np.int_], NDArray[np.int_]]]:
    """The columns of each, and its row in each of them."""
    # This joins dots and dashes, and the upper edge of a thick rule to its lower.
    joined = cv2.morphologyEx(pieces, cv2.MORPH_CLOSE, np.ones((_THICKEST_RULE, gap + 1), np.uint8))
    _, rules, bounds, _ = cv2.connectedComponentsWithStats(joined)
    for number in np.flatnonzero(bounds[:, cv2.CC_STAT_WIDTH] >= _SHORTEST_BLANK)[1:]:
        left, top, width, height, _ = (int(each) for each in bounds[number])
        columns = np.arange(left, left + width)
        tops = (rules[top : top + height, left : left + width] == number).argmax(axis=0) + top
        slope, start = np.polyfit(columns, tops, 1)
        if abs(slope) < _STEEPEST:
            yield columns, (columns * slope + start).round().astype(int) + lower_by


def _dates_on_rule(marks: Mask, columns: NDArray[np.int_], rows: NDArray[np.int_]) -> Iterator[Blank]:
    """Three short stretches with a slash between each two."""
    above = marks[rows - np.arange(_CLEARANCE, _LOWEST + _CLEARANCE)[:, None], columns]
    clear = _clear_runs(above, _SHORTEST_PART - _CLEARANCE)
    for parts in zip(clear, clear[1:], clear[2:], strict=False):
        if all(_is_slash(above[:, end + 1 : start]) for (_, end), (start, _) in pairwise(parts)):
            boxes = [_in_points(columns[a], rows[a] - _ROOMY + _CLEARANCE, columns[b], rows[a]) for a, b in parts]
            yield Blank(boxes[0].joined(*boxes), parts=tuple(zip(boxes, ("/", "/", ""), strict=True)))


def _is_slash(mark: Mask) -> bool:
    """Its rows go upwards."""
    rows, columns = np.nonzero(mark)
    if mark.shape[1] > _WIDEST_SLASH or len(set(rows)) < _LOWEST_SLASH:
        return False
    return bool(np.polyfit(rows, columns, 1)[0] > _LEAST_SLANT)


def _clear_runs(above: Mask, width: int) -> list[tuple[int, int]]:
    """The first and last column of each that is at least so wide."""
    blocked = np.flatnonzero(np.concatenate(([1], above.any(axis=0), [1])))
    return [(blocked[index], blocked[index + 1] - 2) for index in np.flatnonzero(np.diff(blocked) > width)]


def _opened(mask: Mask, height: int, width: int) -> Mask:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((height, width), np.uint8)), np.uint8)


def _on_rule(marks: Mask, columns: NDArray[np.int_], rows: NDArray[np.int_]) -> Iterator[Blank]:
    """Each long stretch of the rule that has nothing printed on it. `marks` has a margin above and below."""
    above = marks[rows - np.arange(_CLEARANCE, _HIGHEST)[:, None], columns]  # from the rule upwards, levelled
    rule = _in_points(columns[0], rows.min(), columns[-1], rows.max() + 1)
    for first, last in _stretches(above):
        ends = [(columns[first], rows[first]), (columns[last], rows[last])]
        walls = [_has_wall(marks, *end, -1) for end in ends]
        walled, tops_a_box = any(walls), any(_has_wall(marks, *end, 1) for end in ends)
        if tops_a_box and not walled:
            continue
        inset = min(_WALL_WITHIN, (last - first) // 4)  # clear of sides that lean or curve
        shares = above[:, first + inset : last - inset].mean(axis=1)
        height = int(np.argmax(shares > 0)) if shares.any() else len(shares)
        closed = all(walls) and shares[height : height + _THICKEST_RULE].max(initial=0) > 0.9
        bottom = min(row for _, row in ends)
        box = _in_points(columns[first] + 1, max(bottom - _CLEARANCE - height + 3, _HIGHEST), columns[last], bottom)
        if box.height > 0:
            yield Blank(box, rule, walled, bool(closed), tops_a_box, float(rows[last] - rows[first]) / PIXELS_A_POINT)


def _stretches(above: Mask) -> Iterator[tuple[int, int]]:
    """The first and last column of each. One that passes under a cell's text gives way to the room beside the text."""
    roomy = _clear_runs(above[: _ROOMY - _CLEARANCE], _ROOMY_WIDTH)
    for first, last in _clear_runs(above[: _LOWEST - _CLEARANCE], _SHORTEST_BLANK):
        yield from [each for each in roomy if first <= each[0] < last] or [(first, last)]


def _has_wall(marks: Mask, column: int, row: int, direction: int) -> bool:
    """A letter's stem is too short to pass for one."""
    columns = slice(max(column - _WALL_WITHIN, 0), column + _WALL_WITHIN)
    return any(marks[row + direction * rows, columns].all(axis=0).any() for rows in _WALLS)


def _in_points(left: int, top: int, right: int, bottom: int) -> Box:
    return Box.between(*map(float, (left, top - _HIGHEST, right, bottom - _HIGHEST))).scaled(1 / PIXELS_A_POINT)
