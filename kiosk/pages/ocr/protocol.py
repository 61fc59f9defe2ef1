"""What an OCR engine is given and gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Protocol

import numpy as np

from kiosk.pages.pixels import Pixels


@dataclass(frozen=True)
class Strip:
    """Where a line of print lies. `top` and `bottom` hold at its middle, and `slope` is its drop for each pixel."""

    left: int
    top: float
    right: int
    bottom: float
    slope: float = 0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    def holds(self, other: "Strip") -> bool:
        """Whether the other's middle lies in it."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y - self.drop_at(x) <= self.bottom

    def is_in_row_with(self, other: "Strip") -> bool:
        """At the same level, and of about the same height."""
        return min(self.bottom, other.bottom) - max(self.top, other.top) > 0.6 * max(self.height, other.height)

    def drop_at(self, x: float) -> float:
        return self.slope * (x - (self.left + self.right) / 2)

    def between(self, left: int, right: int) -> "Strip":
        """A shorter or longer piece of the same line."""
        drop = self.drop_at((left + right) / 2)
        return Strip(left, self.top + drop, right, self.bottom + drop, self.slope)

    def scaled(self, factor: float) -> "Strip":
        left, right = round(self.left * factor), round(self.right * factor)
        return replace(self, left=left, top=self.top * factor, right=right, bottom=self.bottom * factor)

    def corners(self) -> Pixels:
        ends = ((self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom))
        return np.array([(x, round(y + self.drop_at(x))) for x, y in ends], np.int32)


@dataclass(frozen=True)
class Word:
    text: str
    left: int
    right: int
    confidence: float  # 0 to 100


@dataclass(frozen=True)
class Line:
    """Positions are in the page's pixels. The words are in the order in which they are read."""

    strip: Strip
    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class LineReader(Protocol):
    def read(self, lines: Iterable[Pixels]) -> list[list[Word]]:
        """The words in each picture of one line, placed in the picture's columns."""


class LineFinder(LineReader, Protocol):
    """An engine that also knows where the lines are."""

    def find_lines(self, grey: Pixels, dpi: float) -> list[Strip]:
        """In no order, and in the page's pixels."""


def confidence_of(words: list[Word]) -> float:
    return fmean([word.confidence for word in words], [len(word.text) for word in words]) if words else 0


def length_of(words: list[Word]) -> int:
    return sum(len(word.text) for word in words)
