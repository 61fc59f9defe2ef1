"""Puts phrases into lines, in the order in which they are read: down each column of prose, and along a table's rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from kiosk.signing.geometry import Box
from kiosk.signing.phrases import Phrase

_Span = tuple[float, float]
_NARROWEST_GUTTER = 6.0
_SECTION_GAP = 3.0  # in lines
_NARROWEST_COLUMN = 2.0  # in lines' heights; a mark in the margin is no column
_PROSE_LINES, _PROSE_LETTERS = 3, 14


@dataclass(frozen=True)
class Line:
    phrases: list[Phrase]
    margin: float
    """The right edge of its column."""

    @cached_property
    def box(self) -> Box:
        return _around(self.phrases)


def lines(phrases: list[Phrase]) -> Iterator[Line]:
    margin = max((phrase.box.right for phrase in phrases), default=0)
    for section in _sections(_rows(phrases)):
        inside = [phrase for row in section for phrase in row]
        if columns := _columns(inside):
            for column in columns:
                yield from lines(column)
        else:
            yield from (Line(sorted(row, key=lambda phrase: phrase.box.left), margin) for row in section)


def _rows(phrases: list[Phrase]) -> list[list[Phrase]]:
    rows: list[list[Phrase]] = []
    first: Box | None = None
    for phrase in sorted(phrases, key=lambda each: each.box.middle[1]):
        if not first or first.shared_height(phrase.box) < min(first.height, phrase.box.height) / 2:
            rows.append([])
            first = phrase.box
        rows[-1].append(phrase)
    return rows


def _sections(rows: list[list[Phrase]]) -> list[list[list[Phrase]]]:
    """Runs of rows through which a gutter goes."""
    sections: list[list[list[Phrase]]] = []
    covered: list[_Span] = []
    bottom = 0.0
    for row in rows:
        box, spans = _around(row), [(phrase.box.left, phrase.box.right) for phrase in row]
        covered = _merged([*covered, *spans])
        columns = sum(right - left > _NARROWEST_COLUMN * box.height for left, right in covered)
        if not sections or columns < 2 or box.top - bottom > _SECTION_GAP * box.height:
            sections.append([])
            covered = _merged(spans)
        sections[-1].append(row)
        bottom = box.bottom
    return sections


def _merged(spans: Iterable[_Span]) -> list[_Span]:
    merged: list[_Span] = []
    for left, right in sorted(spans):
        if merged and left - merged[-1][1] < _NARROWEST_GUTTER:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged


def _columns(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Splits where prose has more prose to its right. Bullets and numbers stay with the prose that follows them."""
    spans = _merged((phrase.box.left, phrase.box.right) for phrase in phrases)
    strips = [[phrase for phrase in phrases if left <= phrase.box.left <= right] for left, right in spans]
    ends = [at + 1 for at, strip in enumerate(strips) if _is_prose(strip)]
    if len(ends) < 2:
        return []
    return [[each for strip in strips[start:end] for each in strip] for start, end in pairwise([0, *ends[:-1], None])]


def _is_prose(phrases: list[Phrase]) -> bool:
    """Lines of prose mostly fill their column and follow each other closely. A table's cells do not."""
    rows = _rows(phrases)
    if len(rows) < _PROSE_LINES or median(sum(len(each.text) for each in row) for row in rows) < _PROSE_LETTERS:
        return False
    boxes, width = [_around(row) for row in rows], _around(phrases).width
    running = sum(one.width > 0.75 * width and other.top - one.bottom < one.height for one, other in pairwise(boxes))
    return running >= 0.4 * len(rows)


def _around(phrases: list[Phrase]) -> Box:
    return phrases[0].box.joined(*(phrase.box for phrase in phrases[1:]))
