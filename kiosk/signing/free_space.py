"""Finds room for a signature on the picture of a page, so that scans and drawings count as much as text."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from kiosk.signing.model import Box
from kiosk.signing.rendering import Sheet

# Lengths are points on an A4 page, and grow with a larger page: some scanners make each pixel a point.
_A4_AREA = 595 * 842
_CONTRAST = 48
_ROOMY = ((200, 70), (170, 52), (140, 38), (130, 24), (80, 16))
_CRAMPED = ((130, 24), (150, 14), (150, 11), (70, 11))
_BESIDE_TEXT = ((190, 54), (180, 40), (140, 38), (190, 26), (110, 26), (170, 18), (90, 18), (150, 13), (70, 13))
_SPECK = 3  # dirty pixels that still count as empty paper
_RULE_WITHIN = 16
_BORDER = 2


def clear_part(sheet: Sheet, field: Box) -> Box:
    """A field can overlap its label or other print. Leave that out, if most of the field remains."""
    scale = _scale_of(sheet)
    left, top = (math.ceil(edge * scale) for edge in (field.left, field.top))
    right, bottom = (int(edge * scale) for edge in (field.right, field.bottom))
    marked = _marked(sheet.greys(scale, annotations=False))[top:bottom, left:right]
    for lines in (marked, marked.T):  # the field's printed frame is no obstacle
        for line in (*lines[:_BORDER], *lines[-_BORDER:]):
            if line.sum() > 0.8 * len(line):
                line[:] = False
    if marked.sum() <= _SPECK:
        return field
    (y, height), (x, width) = _longest_gap(marked.sum(axis=1) > 0), _longest_gap(marked.sum(axis=0) > 0)
    parts = [
        Box(field.left, (top + y) / scale, field.width, height / scale),
        Box((left + x) / scale, field.top, width / scale, field.height),
    ]
    part = max(parts, key=lambda box: box.width * box.height)
    is_roomy = part.width * part.height >= field.width * field.height / 2 and part.height >= min(field.height, 12)
    return part if is_roomy else field


def _scale_of(sheet: Sheet) -> float:
    return min(math.sqrt(_A4_AREA / (sheet.width * sheet.height)), 1)


def _marked(greys: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """What differs from the paper, which need not be white."""
    return np.abs(greys.astype(np.int16) - int(np.median(greys[::4, ::4]))) > _CONTRAST


def _longest_gap(marked: NDArray[np.bool_]) -> tuple[int, int]:
    edges = np.flatnonzero(np.concatenate(([True], marked, [True])))
    longest = np.diff(edges).argmax()
    return int(edges[longest]), int(edges[longest + 1] - edges[longest] - 1)


class FreeSpace:
    def __init__(self, sheet: Sheet, taken: Iterable[Box]) -> None:
        self._scale = _scale_of(sheet)
        self._size = sheet.width * self._scale, sheet.height * self._scale
        self._marked = _marked(sheet.greys(self._scale, annotations=True))
        used = self._marked.copy()
        for box in map(self._on_picture, taken):
            used[int(box.top) : math.ceil(box.bottom), int(box.left) : math.ceil(box.right)] = True
        self._sums = np.pad(used.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32), ((1, 0), (1, 0)))

    def emptiest(self) -> Box:
        """The largest size that covers nothing, nearest to the lower right. Failing that, what covers least."""
        page_width, page_height = self._size
        least: list[tuple[float, Box]] = []
        for margin, clearance, sizes in ((48, 10, _ROOMY[:3]), (14, 3, _ROOMY), (2, 1, _CRAMPED)):
            for width, height in sizes:
                covered = self._covered(width, height, clearance, margin)
                if np.isfinite(fewest := covered.min(initial=np.inf)):
                    far = self._distances(covered, page_width - width, page_height - height, across=0.3)
                    _, box = self._cheapest(np.where(covered <= max(fewest, _SPECK), far, np.inf), width, height)
                    if fewest <= _SPECK:
                        return box
                    least.append((fewest / width, box))
        if least:
            return min(least, key=lambda choice: choice[0])[1]
        return Box(0, 0, page_width / self._scale, page_height / self._scale)

    def beside(self, anchor: Box) -> tuple[float, Box] | None:
        """The best empty box near some text, with a cost that grows with its distance and its smallness."""
        text = self._on_picture(anchor)
        rule = self._rule_above(text)
        choices = []
        for rank, (width, height) in enumerate(_BESIDE_TEXT):
            covered = self._covered(width, height, 1, 8)
            if not covered.size:
                continue
            wishes = [  # left, top, and how much less it is liked
                (text.right + 8, text.bottom - height, 0 if rule is None else 30),
                (text.left, text.top - height - 3, 45),
                (text.left, text.bottom + 3, 40),
                (text.left - width - 8, text.bottom - height, 45),
                *([(text.left, rule - height - 1, 0)] if rule is not None else []),
            ]
            costs = np.minimum.reduce([self._distances(covered, x, y, across=0.35) + less for x, y, less in wishes])
            cost, box = self._cheapest(np.where(covered <= _SPECK, costs, np.inf), width, height)
            if math.isfinite(cost):
                choices.append((cost + 4 * rank, box))
        return min(choices, key=lambda choice: choice[0], default=None)

    def _rule_above(self, text: Box) -> int | None:
        """A label under a line asks for a signature on that line."""
        left = int(text.left) + 2
        right = left + max(int(text.width) - 4, 60)
        for row in range(int(text.top) - 1, max(int(text.top) - _RULE_WITHIN, 6), -1):
            if self._marked[row, left:right].mean() > 0.9 and self._marked[row - 6 : row - 2, left:right].mean() < 0.02:
                return row - 1
        return None

    def _covered(self, width: int, height: int, clearance: int, margin: int) -> NDArray[np.float32]:
        """For each top left corner, the used pixels in and round such a box; infinite too near the page's edge."""
        across, down, sums = width + 2 * clearance, height + 2 * clearance, self._sums
        rows, columns = sums.shape[0] - down, sums.shape[1] - across
        inset = margin - clearance
        if min(rows, columns) <= 2 * inset:
            return np.empty((0, 0), np.float32)
        counts = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
        inner = counts[inset : rows - inset, inset : columns - inset].astype(np.float32)
        return np.pad(inner, ((margin, 0), (margin, 0)), constant_values=np.inf)

    @staticmethod
    def _distances(grid: NDArray[np.float32], x: float, y: float, across: float) -> NDArray[np.float32]:
        rows, columns = (np.arange(length, dtype=np.float32) for length in grid.shape)
        return np.asarray(np.abs(rows - y)[:, None] + np.abs(columns - x) * across, np.float32)

    def _cheapest(self, costs: NDArray[np.float32], width: int, height: int) -> tuple[float, Box]:
        top, left = divmod(int(costs.argmin()), costs.shape[1])
        return float(costs[top, left]), Box(*(length / self._scale for length in (left, top, width, height)))

    def _on_picture(self, box: Box) -> Box:
        return Box(*(length * self._scale for length in (box.left, box.top, box.width, box.height)))
