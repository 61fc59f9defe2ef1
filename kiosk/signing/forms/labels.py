"""Finds the print that labels a widget."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from kiosk.signing.geometry import Box
from kiosk.signing.phrases import phrases
from kiosk.signing.places.labels import kind_of
from kiosk.signing.rendering import SOFT_HYPHEN, Word

_FIRST_LINE = 24.0  # of a tall field, in points
_BESIDE_A_BUTTON, _NEAR, _FAR, _ABOVE, _UNDER = 24.0, 40.0, 300.0, 16.0, 6.0
_ABOVE_A_GROUP = 32.0
_OVERLAP = 4.0
_MOST_LINES = 6
_ACROSS_A_TABLE, _BETWEEN_ROWS, _OUT_OF_LINE = 500.0, 30.0, 4.0
_LONGEST_ANSWER = 3  # in words, as in "Do not know"


class Label(NamedTuple):
    text: str
    gap: float


class _Print(NamedTuple):
    middle: float
    box: Box
    text: str
    """Empty for a widget, which hides what lies beyond it."""


class _Heading(NamedTuple):
    text: str
    number: int
    """1 for the widget next to the print, 2 for the one after that."""


class PageLabels:
    def __init__(self, words: Iterable[Word], widgets: Iterable[Box]) -> None:
        printed = [(each.box, each.text) for each in phrases(words) if any(map(str.isalnum, each.text))]
        everything = (_Print(box.middle[1], box, text) for box, text in [*printed, *((box, "") for box in widgets)])
        self._all = sorted(everything, key=lambda each: each.middle)
        self._middles = [each.middle for each in self._all]
        self._uses = Counter(_tidied(text) for _, text in printed)
        self._columns: dict[Box, _Heading] = {}
        self._rows: dict[Box, _Heading] = {}
        self.of_single, self.of_cell = cache(self._of_single), cache(self._of_cell)

    def between_rows(self) -> list[Word]:
        """The print that shares its line with no widget."""
        on_lines = {id(each) for widget in self._all if not widget.text for each in self._on_line(widget.box)}
        return [Word(_tidied(each.text), each.box) for each in self._all if each.text and id(each) not in on_lines]

    def of_field(self, box: Box) -> str:
        """For a field to type or choose in."""
        return self.of_cell(box) or self.of_single(box) or self._of_part(box)

    def _of_single(self, box: Box) -> str:
        before = self._beside(box, _FAR, to_the_right=False)
        if before and before.gap < _NEAR:
            return before.text
        stacked = min(filter(None, (self._above(box), self._under(box))), key=lambda each: each.gap, default=None)
        label = before if before and not (stacked and stacked.gap < _UNDER) else stacked
        label = label or self._beside(box, _NEAR, to_the_right=True)
        return label.text if label else ""

    def of_check_box(self, box: Box) -> str:
        after, before = (self._beside(box, _BESIDE_A_BUTTON, to_the_right=side) for side in (True, False))
        if after and not (before and before.gap < after.gap / 2):
            return self._with_question(box, after.text)
        return self.of_cell(box) or self._with_question(box, self.of_single(box))

    def of_buttons(self, boxes: Sequence[Box]) -> list[str] | None:
        """A label for each of a group's buttons, all from the same side, if each has one of its own."""
        sides = [[self._beside(box, _BESIDE_A_BUTTON, to_the_right=side) for box in boxes] for side in (True, False)]
        headings = [Label(text, 0) if (text := self._column(box).text) else None for box in boxes]
        for candidates in (sides, [headings], [[self._under(box) for box in boxes]]):
            found = (list(filter(None, each)) for each in candidates)
            complete = [each for each in found if len({label.text for label in each}) == len(boxes)]
            if complete:
                return [label.text for label in min(complete, key=lambda each: max(label.gap for label in each))]
        return None

    def of_group(self, boxes: Sequence[Box], choices: Sequence[str]) -> str:
        """The question that a group of buttons answers."""
        first = boxes[0]
        before = self._beside(first, _ACROSS_A_TABLE, to_the_right=False, besides=choices)
        label = before or self._above(Box(first.left, first.top, _NEAR, first.height), _ABOVE_A_GROUP, choices)
        return label.text if label else ""

    def _with_question(self, box: Box, label: str) -> str:
        """An answer such as "Yes", which the page repeats, says nothing without the question of its row."""
        if not self._is_stock_answer(label):
            return label
        row = [each for each in self._on_line(box) if each.box.left < box.left and each.text]
        questions = [each for each in row if not self._is_stock_answer(_tidied(each.text))]
        if question := max(questions, key=lambda each: each.box.right, default=None):
            return _joined(_tidied(question.text), label)
        first = min((each.box for each in self._on_line(box) if not each.text), key=lambda each: each.left, default=box)
        above = self._above(first, _ABOVE_A_GROUP)
        return _joined(above.text, label) if above and not self._is_stock_answer(above.text) else label

    def _is_stock_answer(self, text: str) -> bool:
        return text.casefold() in ("yes", "no") or (self._uses[text] > 1 and len(text.split()) <= _LONGEST_ANSWER)

    def _of_cell(self, box: Box) -> str:
        """In a table, the headings of the row and the column. A row without one is given its number."""
        beside = [each.box for side in (True, False) if (each := self._next(box, side)) and not each.text]
        if not beside or not (self._stacked(box, upwards=True) or self._stacked(box, upwards=False)):
            return ""
        column = self._column(box)
        if not column.text or all(self._column(each).text in ("", column.text) for each in beside):
            return ""
        # A label that asks for ink makes its field a place, so the other cells of such a row do not repeat it.
        if (row := self._row(box).text) and (kind_of(column.text) or not kind_of(row)):
            return _joined(row, column.text)
        return f"{column.text} ({column.number})" if column.number > 1 else column.text

    def _of_part(self, box: Box) -> str:
        """A later one of the boxes that a phone number or a date is split into."""
        row = self._row(box)
        return f"{row.text} ({row.number})" if row.text and row.number > 1 and not kind_of(row.text) else ""

    def _column(self, box: Box) -> _Heading:
        """The print over this widget and those that are stacked on it."""
        path = [box]
        while path[-1] not in self._columns and (above := self._stacked(path[-1], upwards=True)):
            path.append(above)
        if (top := path[-1]) not in self._columns:
            label = self._above(top)
            self._columns[top] = _Heading(label.text if label else "", 1)
        return _handed_on(self._columns, path)

    def _row(self, box: Box) -> _Heading:
        """The print before this widget and those that come before it on its line."""
        path = [box]
        while path[-1] not in self._rows and (before := self._next(path[-1], False)) and not before.text:
            path.append(before.box)
        if (first := path[-1]) not in self._rows:
            label = self._beside(first, _ACROSS_A_TABLE, to_the_right=False)
            self._rows[first] = _Heading(label.text if label else "", 1)
        return _handed_on(self._rows, path)

    def _stacked(self, box: Box, *, upwards: bool) -> Box | None:
        """The widget in line with this one, straight above or under it, with no print between them."""
        reach = _BETWEEN_ROWS + box.height
        near = self._between(box.top - reach, box.top) if upwards else self._between(box.bottom, box.bottom + reach)
        in_line = (each for each in (near[::-1] if upwards else near) if each.box.shared_width(box) > _OVERLAP)
        nearest = next(in_line, None)
        if nearest and not nearest.text and abs(nearest.box.middle[0] - box.middle[0]) < _OUT_OF_LINE:
            return nearest.box
        return None

    def _next(self, box: Box, to_the_right: bool, besides: Sequence[str] = ()) -> _Print | None:
        """The nearest print or widget on that side."""
        beside = [
            each
            for each in self._on_line(box)
            if (each.box.left > box.left if to_the_right else each.box.left < box.left)
            and _gap(box, each.box, to_the_right) >= -min(_OVERLAP, each.box.width / 2)
            and not (besides and _tidied(each.text) in besides)
        ]
        return min(beside, key=lambda each: _gap(box, each.box, to_the_right), default=None)

    def _on_line(self, box: Box) -> list[_Print]:
        return self._between(box.top - 3, box.top + min(box.height, _FIRST_LINE) + 3)

    def _between(self, top: float, bottom: float) -> list[_Print]:
        return self._all[bisect_left(self._middles, top) : bisect_right(self._middles, bottom)]

    def _beside(self, box: Box, reach: float, *, to_the_right: bool, besides: Sequence[str] = ()) -> Label | None:
        nearest = self._next(box, to_the_right, besides)
        if not nearest or not nearest.text or (gap := _gap(box, nearest.box, to_the_right)) > reach:
            return None
        return Label(_tidied(self._with_next_lines(nearest, box) if to_the_right else nearest.text), gap)

    def _with_next_lines(self, line: _Print, button: Box) -> str:
        """A sentence beside a box may run on under itself, until the next box."""
        text = line.text
        for _ in range(_MOST_LINES):
            below = self._between(line.box.bottom, line.box.bottom + line.box.height)
            following = next((each for each in below if each.text and abs(each.box.left - line.box.left) < 2), None)
            if not following or any(not each.text and each.box.shared_width(button) > 0 for each in below):
                break
            line, text = following, f"{text} {following.text}"
        return text

    def _above(self, box: Box, reach: float = _ABOVE, besides: Sequence[str] = ()) -> Label | None:
        candidates = self._between(box.top - reach - _FIRST_LINE, box.top + _OVERLAP)
        return _nearest(box, [(box.top - each.box.bottom, each) for each in candidates], reach, besides)

    def _under(self, box: Box) -> Label | None:
        candidates = self._between(box.bottom, box.bottom + _FIRST_LINE)
        return _nearest(box, [(each.box.top - box.bottom, each) for each in candidates], _UNDER, ())


def _nearest(box: Box, gaps: list[tuple[float, _Print]], reach: float, besides: Sequence[str]) -> Label | None:
    near = [
        (round(gap), each.box.left, each.text)
        for gap, each in gaps
        if gap <= reach and each.box != box and each.box.shared_width(box) > 0 and _tidied(each.text) not in besides
    ]
    gap, _, text = min(near, default=(0, 0, ""))
    return Label(_tidied(text), gap) if text else None


def _gap(box: Box, other: Box, to_the_right: bool) -> float:
    return other.left - box.right if to_the_right else box.left - other.right


def _handed_on(headings: dict[Box, _Heading], path: list[Box]) -> _Heading:
    """Gives the heading of the path's last widget to the others, so that no path is walked twice."""
    text, number = headings[path[-1]]
    headings.update((box, _Heading(text, number + steps)) for steps, box in enumerate(reversed(path)))
    return headings[path[0]]


def _joined(question: str, answer: str) -> str:
    return f"{question} {answer}" if question.endswith(("?", "？", ".")) else f"{question}: {answer}"


def _tidied(text: str) -> str:
    return text.replace(f"{SOFT_HYPHEN} ", "").replace(SOFT_HYPHEN, "-").strip(" :：*_").rstrip(" ($")
