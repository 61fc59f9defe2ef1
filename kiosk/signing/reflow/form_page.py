"""Finds the print around a page's fields, tick boxes and blanks that may label them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

from kiosk.signing.geometry import Box, in_rows
from kiosk.signing.phrases import Phrase
from kiosk.signing.reflow.model import TICKED, UNTICKED
from kiosk.signing.rendering import Word

COLONS = (":", "：")
# In points.
_BESIDE, _NEAR, _ABOVE, _UNDER, _BETWEEN_ROWS, _OVERLAP, _TALLEST_LINE = 24.0, 40.0, 26.0, 10.0, 30.0, 4.0, 24.0
_RANK_OF_STACKED = 2.0  # to which its gap is added
_RANK_OF_FAR_PRINT = 7.0  # of print far along the line
_MOST_LINES = 4
_Side = Literal["left", "right", "above", "below"]


@dataclass(frozen=True)
class Answer:
    word: Word
    """Its box is the first line of `box`. A signed field has no text."""
    box: Box

    @property
    def is_tick(self) -> bool:
        return self.word.text in (TICKED, UNTICKED)


class Claim(NamedTuple):
    rank: float
    answer: Answer
    label: Phrase
    side: _Side


class Option(NamedTuple):
    question: Phrase
    number: int
    """It rises in reading order."""


def turn_of(claim: Claim) -> tuple[float, ...]:
    """Labels on a field's own line go first. The rest go from the top, which settles those between two fields."""
    box = claim.answer.box
    return (0, claim.rank) if claim.rank < _RANK_OF_STACKED else (1, box.bottom // _OVERLAP, box.left, claim.rank)


class FormPage:
    def __init__(self, printed: Sequence[Phrase], answers: Sequence[Answer]) -> None:
        everything: list[Phrase | Answer] = [*(each for each in printed if any(map(str.isalnum, each.text))), *answers]
        self._all = sorted(everything, key=lambda each: each.box.middle[1])
        self._middles = [each.box.middle[1] for each in self._all]
        self._headings: dict[Answer, Phrase | None] = {}
        for each in self._all:  # from the top, so that a column hands its heading down
            if isinstance(each, Answer):
                above = self._stacked(each.box, upwards=True, reach=_BETWEEN_ROWS)
                if isinstance(above, Answer):
                    above = self._headings.get(above) if _in_line(each, above) else None
                self._headings[each] = above

    def heading_of(self, answer: Answer) -> Phrase | None:
        """The heading of its column, if it is a cell of a table."""
        beside = [self._beside(answer.box, to_the_right) for to_the_right in (False, True)]
        if answer.is_tick and any(claim.side == "right" for claim in self.claims(answer)):
            return None
        heading = self._headings[answer]
        if not any(isinstance(each, Answer) and self._headings[each] not in (None, heading) for each in beside):
            return None
        stacked = (self._stacked(answer.box, upwards, _BETWEEN_ROWS) for upwards in (True, False))
        return heading if answer.is_tick or any(_in_line(answer, each) for each in stacked) else None

    def claims(self, answer: Answer) -> Iterator[Claim]:
        """The print that may be its label. The lowest rank is the likeliest."""
        box = answer.box
        before, after = self._beside(box, False), self._beside(box, True)
        if isinstance(before, Phrase):
            gap = _gap(box, before.box)
            if answer.is_tick:
                yield Claim(gap / _BESIDE if gap < _BESIDE else _ABOVE, answer, before, "left")
            else:
                is_sure = gap < _NEAR or before.text.endswith(COLONS)
                yield Claim(1 if is_sure else _RANK_OF_FAR_PRINT, answer, before, "left")
        if answer.is_tick and isinstance(after, Phrase) and self._labels_follow(answer):
            yield Claim(_gap(box, after.box) / _BESIDE / 2, answer, after, "right")
        above, below = self._stacked(box, True, _ABOVE), self._stacked(box, False, _UNDER)
        # A line that reaches far past the field is prose, in which the field is a gap.
        if isinstance(above, Phrase) and above.box.left > box.left - _BESIDE:
            yield Claim(_RANK_OF_STACKED + max(box.top - above.box.bottom, 0), answer, above, "above")
        if isinstance(below, Phrase) and box.left - _BESIDE < below.box.left and below.box.right < box.right + _NEAR:
            heads_the_next = isinstance(self._stacked(below.box, False, _ABOVE), Answer)
            rank = _RANK_OF_STACKED + max(below.box.top - box.bottom, 0) + _UNDER * heads_the_next
            yield Claim(rank, answer, below, "below")

    def questions(self, ticks: Sequence[Claim], labels: set[Phrase]) -> dict[Answer, Option]:
        """For the tick boxes under a question that shares its line with another."""
        found: dict[Phrase | Answer, Option] = {}
        for number, (_, tick, label, _) in enumerate(chain(*in_rows(ticks, lambda each: each.answer.box)), 1):
            whole = tick.box.joined(label.box)
            above, before = self._stacked(whole, True, _ABOVE), self._beside(whole, False)
            if isinstance(above, Phrase) and above not in labels:
                line = self.on_line(above.box)
                is_shared = len(line) > 1 and all(isinstance(each, Phrase) for each in line)
                question = above if is_shared else None
            else:
                question = next((found[each].question for each in (above, before) if each and each in found), None)
            if question:
                found[tick] = found[label] = Option(question, number)
        return {each.answer: found[each.answer] for each in ticks if each.answer in found}

    def later_parts(self, answer: Answer) -> Iterator[Answer]:
        """The other boxes that a date, a name or a number may be split into."""
        while isinstance(after := self._beside(answer.box, True), Answer) and _gap(answer.box, after.box) < _NEAR:
            if answer.is_tick or after.is_tick:
                return
            yield (answer := after)

    def wrapped(self, label: Phrase, upwards: bool, used: set[Phrase | Answer]) -> list[Phrase]:
        """All the lines of a label that stands beside another."""
        lines = [label]
        while len(lines) < _MOST_LINES:
            line = self._stacked(lines[-1].box, upwards, label.box.height / 3)
            if not isinstance(line, Phrase) or line in used or abs(line.box.left - label.box.left) > _OVERLAP:
                break
            if abs(line.box.height - label.box.height) > 1 or any(
                each is not label and each.box.shared_width(line.box) > 0 for each in self.on_line(label.box)
            ):
                break
            lines.append(line)
        return lines[::-1] if upwards else lines

    def on_line(self, box: Box) -> list[Phrase | Answer]:
        return self._between(box.top - _OVERLAP / 2, box.bottom + _OVERLAP / 2)

    def _labels_follow(self, tick: Answer) -> bool:
        """Whether its run of boxes and labels ends with a label, as "☐ Yes ☐ No" does and "Yes ☐ No ☐" does not."""
        last: Phrase | Answer = tick
        while (after := self._beside(last.box, True)) and _gap(last.box, after.box) < _BESIDE:
            if isinstance(after, type(last)) or (isinstance(after, Answer) and not after.is_tick):
                break
            last = after
        return isinstance(last, Phrase)

    def _beside(self, box: Box, to_the_right: bool) -> Phrase | Answer | None:
        beside = (
            each
            for each in self.on_line(box)
            if (each.box.left > box.left if to_the_right else each.box.left < box.left)
            and each.box.shared_width(box) < min(_OVERLAP, each.box.width / 2)
        )
        return min(beside, key=lambda each: _gap(box, each.box), default=None)

    def _stacked(self, box: Box, upwards: bool, reach: float) -> Phrase | Answer | None:
        """What is straight above or below. Print inside the top of a field counts as above it."""
        if upwards:
            near = self._between(box.top - reach - _TALLEST_LINE, box.top + min(box.height / 2 - 1, _UNDER))
        else:
            near = self._between(box.bottom, box.bottom + reach + _TALLEST_LINE)
        gaps = ((-each.box.shared_height(box), each) for each in near if each.box.shared_width(box) > _OVERLAP)
        within = [(round(gap), each.box.left, each) for gap, each in gaps if gap <= reach]
        return min(within, key=lambda each: each[:2])[2] if within else None

    def _between(self, top: float, bottom: float) -> list[Phrase | Answer]:
        return self._all[bisect_left(self._middles, top) : bisect_right(self._middles, bottom)]


def _in_line(answer: Answer, other: Phrase | Answer | None) -> bool:
    """Whether they are cells of one column."""
    return (
        isinstance(other, Answer) and answer.box.joined(other.box).width < answer.box.shared_width(other.box) + _OVERLAP
    )


def _gap(one: Box, other: Box) -> float:
    return max(-one.shared_width(other), 0)
