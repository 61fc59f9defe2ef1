"""The print that divides a page's fields into sections and columns, and that tells apart fields with one label."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from kiosk.signing.forms.labels import PageLabels
from kiosk.signing.forms.model import Field
from kiosk.signing.geometry import Box, in_rows
from kiosk.signing.rendering import Word

_LONGEST_HEADING = 8  # words
_LINES_SEARCHED = 12


class PageHeadings:
    def __init__(self, labels: PageLabels, fields: Sequence[Field]) -> None:
        self.printed = {field.name: _printed_label(field, labels) for field in fields}
        """By a field's name, the print at it. A table's cell has none of its own."""
        used = set(self.printed.values())
        sentences = "\n".join(text for text in used if _is_long(text))
        between_rows = labels.between_rows()
        free = [each for each in between_rows if each.text not in used and not _is_hint(each.text)]
        free = [each for each in free if not (_is_long(each.text) and each.text in sentences)]
        self._free = set(free)
        self._lines = [line for line in in_rows(between_rows, lambda each: each.box) if self._free.intersection(line)]
        self._middles = [line[0].box.middle[1] for line in self._lines]

    def section_of(self, box: Box) -> int:
        """How many lines of print, other than labels, are above it."""
        return bisect_left(self._middles, box.top)

    def opening(self, section: int) -> list[Word]:
        """The headings on the line above a section, from the left."""
        return list(filter(self._is_heading, self._lines[section - 1])) if section else []

    def over(self, box: Box) -> list[str]:
        """Nearest first. Of several texts on one line, only the last that starts before the box ends stands over it."""
        found = []
        for line in self._lines[: self.section_of(box)][: -_LINES_SEARCHED - 1 : -1]:
            found += [each for each in line if each.box.left < box.right or len(line) == 1][-1:]
        return [each.text for each in found if self._is_heading(each)]

    def _is_heading(self, word: Word) -> bool:
        return word in self._free and not _is_long(word.text)


def _is_long(text: str) -> bool:
    return text.count(" ") >= _LONGEST_HEADING


def with_contexts(fields: Sequence[Field], headings: Callable[[int], PageHeadings]) -> tuple[Field, ...]:
    """Gives the fields that share a label the nearest headings in which they differ."""
    namesakes = defaultdict(list)
    for field in fields:
        namesakes[field.label.casefold()].append(field)
    told_apart = {}
    for group in (each for each in namesakes.values() if len(each) > 1):
        above = [headings(field.page).over(field.box) for field in group]
        # Headings that all have at the same rank, such as a sub-heading that each section repeats, tell nothing.
        rank = next((rank for rank, texts in enumerate(zip_longest(*above)) if len(set(texts)) > 1), _LINES_SEARCHED)
        for field, texts in zip(group, above, strict=True):
            told_apart[field.name] = replace(field, shares_label=True, context="".join(texts[rank : rank + 1]))
    return tuple(told_apart.get(field.name, field) for field in fields)


def _printed_label(field: Field, labels: PageLabels) -> str:
    if buttons := [each.box for each in field.widgets if each.choice is not None and each.page == field.page]:
        return labels.of_group(buttons, [choice.label for choice in field.choices])
    if labels.of_cell(field.box):
        return ""
    return labels.of_check_box(field.box) if field.type == "check" else labels.of_single(field.box)


def _is_hint(text: str) -> bool:
    """Such as "(day, month, year)", or the rest of a label that runs on."""
    return text.startswith(("(", "（")) or text[:1].islower()
