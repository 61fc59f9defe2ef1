"""Tells what a scanner or handling leaves on any sheet from what a person put there."""

import cv2
import numpy as np

from kiosk.pages.pixels import Pixels, block, boxes, outlines

_EDGE_MM = 0.5  # the cut edge of the paper itself
NICK_MM = 1.6
_SHADOW_DEPTH_MM, _SHADOW_LENGTH_MM = 8, 20
_SPECK_MM, _COLOURED_SPECK_MM = 1.3, 0.9
_HAIRLINE_MM = 1.3
_CORNER_MM = 13
_HOLES_APART_MM = 65
_LONGEST_STROKE_MM = 30
_OUTLINE_MM, _LEAST_SHEET_MM, _LEADING_GAP_MM = 1.6, 40, 3
_MOST_SLANT = 0.18  # ten degrees


def without(faint: Pixels, clear: Pixels, coloured: Pixels, mm: float) -> tuple[Pixels, Pixels]:
    """The mask `faint` without any blemish, and without only those of the paper's edge."""
    edge = _edge(cv2.subtract(faint, coloured), mm)
    traces = cv2.subtract(faint, edge)
    # Pencil and dot-matrix print come in crumbs.
    shapes = [
        _Shape(outline, clear, coloured, edge, mm)
        for outline in outlines(cv2.morphologyEx(traces, cv2.MORPH_CLOSE, block(max(3, 0.5 * mm))))
    ]
    at_edge = {shape for shape in shapes if shape.is_part_of_edge()}
    left = [shape for shape in shapes if shape not in at_edge and not shape.is_dirt()]
    # Each of these could be writing, were it alone.
    holes = [shape for shape in left if shape.is_hole()]
    printers_marks = [shape for shape in left if shape.is_tiny_print_in_corner()]
    creases = [shape for shape in left if shape.is_crease()]
    ignored = {
        *(creases if sum(shape.length for shape in creases) > _LONGEST_STROKE_MM else ()),
        *(holes if _are_punched(holes, mm) else ()),
        *(printers_marks if len({shape.corner for shape in printers_marks}) >= 3 else ()),
    }
    kept = [shape for shape in left if shape not in ignored]
    marks = cv2.drawContours(np.zeros_like(traces), [shape.outline for shape in kept], -1, (255,), cv2.FILLED)
    marks = cv2.bitwise_and(marks, traces)
    if kept and all(shape.length > _SHADOW_LENGTH_MM for shape in kept) and _is_a_sheets_outline(marks, mm):
        marks[:] = 0
    return marks, cv2.drawContours(traces, [shape.outline for shape in at_edge], -1, (0,), cv2.FILLED)


def _are_punched(holes: list["_Shape"], mm: float) -> bool:
    """A punch makes holes that are far apart, or a long row of them."""
    if len(holes) < 2:
        return False
    return bool(np.ptp([hole.outline[0, 0] for hole in holes], axis=0).max() >= _HOLES_APART_MM * mm)


def _is_a_sheets_outline(marks: Pixels, mm: float) -> bool:
    """Whether all of the mask is the thin shadow of a sheet that was not cut out.

    That has a corner, and runs to the edge of the scan, which print does not.
    """
    left, top, width, height = cv2.boundingRect(marks)
    gap = min(left, top, marks.shape[1] - left - width, marks.shape[0] - top - height)
    if gap > _LEADING_GAP_MM * mm or cv2.countNonZero(marks) > 2 * (width + height) * _OUTLINE_MM * mm:
        return False
    points = cv2.findNonZero(marks).reshape(-1, 2)
    hull = cv2.convexHull(points).reshape(-1, 2)
    for across, down in np.roll(hull, 1, axis=0) - hull:
        length = np.hypot(across, down)
        if length > _SHADOW_LENGTH_MM * mm and min(abs(across), abs(down)) < _MOST_SLANT * length:
            turned = points @ np.array([(across, -down), (down, across)]) / length / mm
            on_a_side = np.minimum(turned - turned.min(axis=0), turned.max(axis=0) - turned) < _OUTLINE_MM
            has_a_corner = all(
                len(np.unique(turned[on_a_side[:, axis], 1 - axis].round())) > _SHADOW_LENGTH_MM for axis in (0, 1)
            )
            if on_a_side.any(axis=1).all() and has_a_corner and np.ptp(turned, axis=0).min() > _LEAST_SHEET_MM:
                return True
    return False


def _edge(neutral: Pixels, mm: float) -> Pixels:
    """A mask of the paper's edges, with the shadows and backing that run along them."""
    edge = np.zeros_like(neutral)
    depth, along = round(_SHADOW_DEPTH_MM * mm), _SHADOW_LENGTH_MM * mm
    for strip, run in (
        (np.s_[:depth], block(along, 1)),
        (np.s_[-depth:], block(along, 1)),
        (np.s_[:, :depth], block(1, along)),
        (np.s_[:, -depth:], block(1, along)),
    ):
        runs = cv2.morphologyEx(neutral[strip], cv2.MORPH_OPEN, run, borderValue=(0,))
        edge[strip] |= cv2.dilate(runs, block(max(3, 0.8 * mm)))
    rim = max(1, round(_EDGE_MM * mm))
    edge[:rim] = edge[-rim:] = edge[:, :rim] = edge[:, -rim:] = 255
    return edge


class _Shape:
    """One connected mark. Lengths are in millimetres."""

    def __init__(self, outline: Pixels, clear: Pixels, coloured: Pixels, edge: Pixels, mm: float) -> None:
        self.outline, self._clear, self._coloured, self._edge, self._mm = outline, clear, coloured, edge, mm
        left, top, width, height = self._box = cv2.boundingRect(outline)
        self._area = np.s_[top : top + height, left : left + width]
        self._width, self._height = width / mm, height / mm
        self.length = max(self._width, self._height)
        after, under = clear.shape[1] - left - width, clear.shape[0] - top - height
        self.corner = left < after, top < under
        # From the nearest side and the nearest end of the page to the far side of the shape.
        self._reach = (min(left, after) + width) / mm, (min(top, under) + height) / mm
        self._gap = min(left, after, top, under) / mm

    def is_part_of_edge(self) -> bool:
        """A nick, a bent corner, or the thin shadow of a crooked edge."""
        if self._gap > _SHADOW_DEPTH_MM + 1:
            return False
        thickness, length = self._sides()
        if thickness < _HAIRLINE_MM and length > 12 and self._gap < 3 and min(self._reach) < _SHADOW_DEPTH_MM:
            return True
        if self._is_coloured() and thickness >= _HAIRLINE_MM:
            return False
        if min(self._reach) < NICK_MM:
            return True
        left, top, width, height = self._box
        beside = self._edge[top + height // 2, max(0, left - 2) : left + width + 2]
        over = self._edge[max(0, top - 2) : top + height + 2, left + width // 2]
        is_solid = cv2.contourArea(self.outline) >= 0.75 * cv2.contourArea(cv2.convexHull(self.outline))
        touches = int(beside.any()) + int(over.any())
        is_sliver = thickness < 0.8 and self.length > 4 * min(self._width, self._height)
        return (touches == 2 and is_solid and max(self._reach) < 2 * _CORNER_MM) or (touches > 0 and is_sliver)

    def is_dirt(self) -> bool:
        """Dust, a fibre, or a streak down the whole side."""
        if self.length < _SPECK_MM:
            return self.length < _COLOURED_SPECK_MM or not self._is_coloured()
        if self._height * self._mm > 0.9 * len(self._clear) and self._sides()[0] < 1.6:
            return True
        if self.length > 3 or self._is_clear():
            return False
        thickness, length = self._sides()
        return length < 2 or thickness < _HAIRLINE_MM

    def is_crease(self) -> bool:
        """Faint, thin, straight, and square to the page."""
        breadth = min(self._width, self._height)
        if self.length < 2.3 * breadth or self._is_clear():
            return False
        thickness, length = self._sides()
        return thickness < _HAIRLINE_MM + 0.5 and breadth < thickness + 0.05 * length

    def is_hole(self) -> bool:
        if min(self._reach) > 22 or not 4.5 < self._width < 9:
            return False
        thickness, length = self._sides()
        area = cv2.contourArea(self.outline)
        return (
            length < 1.15 * thickness
            and 0.7 < area / (thickness * length * self._mm**2) < 0.92
            and cv2.countNonZero(self._clear[self._area]) > 0.9 * area
            and not self._is_coloured()
        )

    def is_tiny_print_in_corner(self) -> bool:
        if max(self._reach) > _CORNER_MM:
            return False
        return all(bottom - top < 1.75 * self._mm for _, top, _, bottom in boxes(self._clear[self._area]))

    def _sides(self) -> list[float]:
        """Thickness and length, at whatever angle the shape lies."""
        return sorted((side + 1) / self._mm for side in cv2.minAreaRect(self.outline)[1])

    def _is_clear(self) -> bool:
        return cv2.countNonZero(self._clear[self._area]) >= 0.2 * self._mm**2

    def _is_coloured(self) -> bool:
        return cv2.countNonZero(self._coloured[self._area]) > 0.3 * max(1, cv2.contourArea(self.outline))
