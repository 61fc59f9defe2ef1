"""Finds the marks that lay a page out. An engine would read them as letters, and spoil the words beside them."""

import cv2
import numpy as np

from kiosk.pages.model import Box
from kiosk.pages.pixels import Pixels, block, boxes

_SHORTEST_RULE_MM = 7
_TICK_BOX_MM = 2, 8
_LARGEST_DOT_MM, _WIDEST_DOT_GAP_MM = 0.9, 2


def find_rules(marks: Pixels, mm: float) -> Pixels:
    """A mask of the lines, tick boxes and dotted leaders among `marks`."""
    rules, dots = _lines(marks, mm), np.zeros_like(marks)
    for box in boxes(marks):
        left, top, right, bottom = box
        if max(right - left, bottom - top) < _LARGEST_DOT_MM * mm:
            # The dots of a till's letters have others above or below them.
            if _stands_alone(marks, box, 0, round(0.6 * mm)):
                dots[top:bottom, left:right] = 255
        elif _is_tick_box(marks, box, mm):
            cv2.rectangle(rules, (left - 1, top - 1), (right, bottom), (255,), cv2.FILLED)
    rows = cv2.morphologyEx(dots, cv2.MORPH_CLOSE, block(_WIDEST_DOT_GAP_MM * mm, 1))
    leaders = cv2.morphologyEx(rows, cv2.MORPH_OPEN, block(_SHORTEST_RULE_MM * mm, 1))
    return cv2.bitwise_or(rules, cv2.dilate(dots & cv2.dilate(leaders, block(5)), block(3)))


def _lines(marks: Pixels, mm: float) -> Pixels:
    """Long and thin. The stems of large letters are long too, but thick."""
    length = _SHORTEST_RULE_MM * mm
    level, upright = (cv2.morphologyEx(marks, cv2.MORPH_OPEN, shape) for shape in (block(length, 1), block(1, length)))
    straight = cv2.bitwise_or(level, upright)
    thin = cv2.subtract(straight, cv2.morphologyEx(straight, cv2.MORPH_OPEN, block(max(3, 0.8 * mm))))
    lines = cv2.dilate(thin, block(3))
    # A letter's tail that crosses an underline stays whole.
    crossings = cv2.morphologyEx(cv2.subtract(marks, lines), cv2.MORPH_CLOSE, block(1, 1.1 * mm))
    return cv2.subtract(lines, crossings)


def _is_tick_box(marks: Pixels, box: Box, mm: float) -> bool:
    """A square with four whole sides, further from its neighbours than a Chinese character is."""
    left, top, right, bottom = box
    width, shape = right - left, marks[top:bottom, left:right]
    if not _TICK_BOX_MM[0] < width / mm < _TICK_BOX_MM[1] or abs(bottom - top - width) > 0.12 * width:
        return False
    sides = shape[:2], shape[-2:], shape.T[:2], shape.T[-2:]
    return all(side.max(axis=0)[1:-1].all() for side in sides) and _stands_alone(marks, box, width // 4, 0)


def _stands_alone(marks: Pixels, box: Box, across: int, down: int) -> bool:
    left, top, right, bottom = box
    around = marks[max(0, top - down) : bottom + down, max(0, left - across) : right + across]
    return cv2.countNonZero(around) == cv2.countNonZero(marks[top:bottom, left:right])
