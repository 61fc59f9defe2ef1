"""Reads each line in every language, and puts the surest readings together."""

from collections.abc import Iterable, Iterator, Sequence

from kiosk.pages.ocr.protocol import LineReader, Word, confidence_of
from kiosk.pages.pixels import Pixels

_CLEARLY_SURER = 6  # a line is seldom in two languages


class SeveralLanguages:
    """For languages that are read from the left."""

    def __init__(self, readers: Sequence[LineReader]) -> None:
        self._readers = readers

    def read(self, lines: Iterable[Pixels]) -> list[list[Word]]:
        pictures = list(lines)
        return [_surest(each) for each in zip(*(reader.read(pictures) for reader in self._readers), strict=True)]


def _surest(readings: Sequence[list[Word]]) -> list[Word]:
    best, *others = sorted(readings, key=confidence_of, reverse=True)
    for other in others:
        best = [
            word
            for ours, theirs in _in_same_places(best, other)
            for word in (theirs if ours and confidence_of(theirs) > confidence_of(ours) + _CLEARLY_SURER else ours)
        ]
    return best


def _in_same_places(one: list[Word], other: list[Word]) -> Iterator[tuple[list[Word], list[Word]]]:
    """Both readings in parts, cut wherever both have a space."""
    parts: tuple[list[Word], list[Word]] = [], []
    right = 0
    for word, side in sorted([*((w, 0) for w in one), *((w, 1) for w in other)], key=lambda pair: pair[0].left):
        if word.left >= right and any(parts):
            yield parts
            parts = [], []
        parts[side].append(word)
        right = max(right, word.right)
    yield parts
