"""Positions on a page, and pictures of pages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_TALLEST_ROW = 32.0
Matrix = tuple[float, float, float, float, float, float]
Rect = tuple[float, float, float, float]
"""Left, bottom, right and top in a page's own coordinates."""


@dataclass(frozen=True)
class Box:
    """A rectangle, measured from the top left corner of the page as it is displayed."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        return cls(left, top, right - left, bottom - top)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def shared_width(self, other: "Box") -> float:
        """Negative by the gap, if one lies to the side of the other."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        """Negative by the gap, if one lies above the other."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def joined(self, *others: "Box") -> "Box":
        """The smallest box round them all."""
        lefts, tops, rights, bottoms = zip(
            *((box.left, box.top, box.right, box.bottom) for box in (self, *others)), strict=True
        )
        return Box.between(min(lefts), min(tops), max(rights), max(bottoms))

    def scaled(self, factor: float) -> "Box":
        return Box(self.left * factor, self.top * factor, self.width * factor, self.height * factor)


@dataclass(frozen=True)
class Turn:
    """How a displayed page is turned clockwise so that its print stands upright."""

    degrees: int
    width: float
    height: float
    to_page: Matrix
    """These three are of the page as it is displayed."""

    def undone(self, box: Box) -> Box:
        """From the turned page to the displayed one."""
        match self.degrees:
            case 90:
                return Box(box.top, self.height - box.right, box.height, box.width)
            case 180:
                return Box(self.width - box.right, self.height - box.bottom, box.width, box.height)
            case 270:
                return Box(self.width - box.bottom, box.left, box.height, box.width)
        return box


def in_rows(things: Iterable[T], box_of: Callable[[T], Box]) -> list[list[T]]:
    """From the top, and each row from the left."""
    rows: list[list[T]] = []
    row_ends = float("-inf")
    for thing in sorted(things, key=lambda each: box_of(each).top):
        if (box := box_of(thing)).top >= row_ends:
            rows.append([])
            row_ends = box.top + 0.6 * min(box.height, _TALLEST_ROW)
        rows[-1].append(thing)
    return [sorted(row, key=lambda each: box_of(each).left) for row in rows]


@dataclass(frozen=True)
class Picture:
    """Rows of four bytes a pixel: blue, green, red and 255."""

    width: int
    height: int
    pixels: bytes
