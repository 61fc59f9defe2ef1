"""The order in which a person reads a page's fields: row by row, but columns that stand for themselves in turn."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from kiosk.signing import shaping
from kiosk.signing.forms.headings import PageHeadings
from kiosk.signing.forms.model import Field
from kiosk.signing.geometry import Box, in_rows
from kiosk.signing.rendering import Word

_NUMBER = re.compile(r"(\d{1,3})[.)]\s")
_UNDER_ITS_HEADING, _OFF_CENTRE, _OUT_OF_LINE = 60.0, 25.0, 6.0  # points


def in_reading_order(fields: Sequence[Field], headings: Callable[[], PageHeadings]) -> list[Field]:
    """One page's fields. A page that is labelled in Arabic or Hebrew is read from the right."""
    count = sum(not each.label.isascii() and shaping.is_right_to_left(each.label) for each in fields)
    page = _Page(fields, headings, from_the_right=count > len(fields) / 2)
    rows = page.rows(fields)
    if not page.gutters(fields):
        return _flat(rows)
    sections = groupby(rows, lambda row: headings().section_of(page.box(row[0])))
    return [each for number, section in sections for each in page.in_columns(list(section), page.opening(number))]


class _Page:
    """Boxes are mirrored if it is read from the right."""

    def __init__(self, fields: Sequence[Field], headings: Callable[[], PageHeadings], from_the_right: bool) -> None:
        self._headings, self._from_the_right = headings, from_the_right
        self._boxes = {field.name: self._as_read(field.extent) for field in fields}

    def box(self, field: Field) -> Box:
        return self._boxes[field.name]

    def rows(self, fields: Sequence[Field]) -> list[list[Field]]:
        return in_rows(fields, self.box)

    def opening(self, section: int) -> list[Word]:
        return [Word(text, self._as_read(box)) for text, box in self._headings().opening(section)]

    def gutters(self, fields: Sequence[Field]) -> list[float]:
        """Where a later column may start: at fields in line that have others before them."""
        boxes = [self.box(each) for each in fields]
        ends = sorted(box.right for box in boxes)[1:2]
        starts = Counter(round(box.left / _OUT_OF_LINE) for box in boxes if ends and box.left >= ends[0])
        lefts = {round(box.left / _OUT_OF_LINE): box.left for box in sorted(boxes, key=lambda each: -each.left)}
        return sorted(lefts[step] for step in starts if starts[step] + starts[step + 1] > 1)

    def in_columns(self, rows: list[list[Field]], opening: list[Word]) -> list[Field]:
        for gutter in self.gutters(_flat(rows)):
            for is_crossed, run in groupby(range(len(rows)), lambda at: self._crosses(rows[at], gutter)):  # noqa: B023
                if not is_crossed and (span := self._columns_in(rows, list(run), gutter, opening)):
                    first, later = self._sides(rows[span], gutter)
                    return [
                        *self.in_columns(rows[: span.start], []),
                        *self.in_columns(self.rows(first), []),
                        *self.in_columns(self.rows(later), opening),
                        *self.in_columns(rows[span.stop :], []),
                    ]
        return _flat(rows)

    def _columns_in(self, rows: list[list[Field]], run: list[int], gutter: float, opening: list[Word]) -> slice | None:
        """The rows in which the two sides are columns: each has a heading, or they ask the same, or are numbered."""
        span, printed = slice(run[0], run[-1] + 1), self._headings().printed
        first, later = self._sides(rows[span], gutter)
        asked = [[printed[each.name] for each in side if printed[each.name]] for side in (first, later)]
        if min(map(len, asked)) < 2:
            return None
        if (run[0] == 0 and self._are_headed(first, later, opening)) or _count_up([*asked[0], *asked[1]]):
            return span
        shared = set(asked[0]) & set(asked[1])
        if len(shared) < max(2, min(len(set(each)) for each in asked) / 2):
            return None
        repeating = [at for at in run if any(printed[each.name] in shared for each in rows[at])]
        return slice(repeating[0], repeating[-1] + 1)

    def _are_headed(self, first: list[Field], later: list[Field], opening: list[Word]) -> bool:
        one, other = (self.box(side[0]).joined(*map(self.box, side)) for side in (first, later))
        near = [box for _, box in opening if min(one.top, other.top) - box.bottom < _UNDER_ITS_HEADING]
        centres = other.middle[0], (one.right + other.right) / 2
        return any(box.shared_width(one) > 0 or box.right < one.left for box in near) and any(
            box.left > one.right - _OUT_OF_LINE
            and (box.left < other.left + _OUT_OF_LINE or min(abs(box.middle[0] - x) for x in centres) < _OFF_CENTRE)
            for box in near
        )

    def _crosses(self, row: list[Field], gutter: float) -> bool:
        return any(self.box(each).left < gutter - _OUT_OF_LINE and self.box(each).right > gutter for each in row)

    def _sides(self, rows: list[list[Field]], gutter: float) -> tuple[list[Field], list[Field]]:
        fields = _flat(rows)
        first = [each for each in fields if self.box(each).right <= gutter]
        return first, [each for each in fields if self.box(each).right > gutter]

    def _as_read(self, box: Box) -> Box:
        return Box(-box.right, box.top, box.width, box.height) if self._from_the_right else box


def _flat(rows: list[list[Field]]) -> list[Field]:
    return [field for row in rows for field in row]


def _count_up(labels: list[str]) -> bool:
    numbers = [int(match[1]) for label in labels if (match := _NUMBER.match(label))]
    return len(numbers) == len(labels) and numbers == sorted(numbers) and numbers[0] < numbers[-1]
