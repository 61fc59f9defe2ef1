"""Finds the size and the lines at which a text fits a field. Checking and drawing share it, so they agree."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from unicodedata import category

from kiosk.signing import fonts, shaping
from kiosk.signing.forms.model import TextArea
from kiosk.signing.plain_text import plain
from kiosk.signing.shaping import Cluster

LEGIBLE_SIZE = 6.0
LEADING = 1.15
_AUTOMATIC_SIZE, _LARGEST_AUTOMATIC_SIZE = 12.0, 20.0
_SIZE_STEP = 0.5
_TOP_MARGIN = 2.0
_NOT_DRAWN = ("Cc", "Cf", "Zs", "Zl", "Zp")
_ASCENT, _DESCENT = 0.78, 0.22  # the least room that a line gets; accents and tall scripts get more


@dataclass(frozen=True)
class Layout:
    size: float
    lines: list[list[Cluster]]
    """For a comb, one line with a cluster for each cell."""
    baseline: float
    """The first line's, measured down from the top of the area."""


@lru_cache(maxsize=256)  # a long form repeats its options
def fitted(text: str, area: TextArea, smallest: float = LEGIBLE_SIZE) -> Layout | None:
    """At the form's size, or shrunk as far as `smallest`. A field that is set or made smaller than that may be."""
    if area.height <= 0 or area.width <= 0:
        return None
    line = shaping.shape(plain(text), fonts.like(area.font))
    above, below = shaping.reach_of(line)
    # In a field that is lower than its type, the text shrinks only as far as its own ink demands.
    above, below = max(above, _ASCENT), max(below, 0 if area.size > area.height else _DESCENT)
    automatic = _AUTOMATIC_SIZE if area.multiline else _LARGEST_AUTOMATIC_SIZE
    largest = min(area.size or automatic, area.height / (above + below))
    smallest = min(smallest, largest)
    if area.multiline:
        return _wrapped(text, area, largest, smallest, above, below)
    if area.cells and len(line) > area.cells:
        return None
    widest = area.cells * max((shaping.width_of([each]) for each in line), default=0) or shaping.width_of(line)
    size = min(largest, area.width / widest) if widest else largest
    centred = (area.height + (_ASCENT - _DESCENT) * size) / 2
    baseline = min(max(centred, above * size), area.height - below * size)
    return Layout(size, [line], baseline) if size >= smallest else None


def fitting_length(text: str, area: TextArea) -> int:
    """How many characters from the start of a text that is too long do fit."""
    smallest = replace(area, size=min(area.size or LEGIBLE_SIZE, LEGIBLE_SIZE))
    too_many = 64
    while too_many < len(text) and fitted(text[:too_many], smallest):
        too_many *= 2
    counts = range(1, min(too_many, len(text)))
    return bisect_left(counts, True, key=lambda count: fitted(text[:count], smallest) is None)


def missing_letter(text: str) -> str | None:
    """The first letter that no font of this station has. Spaces and controls are not drawn, so they need none."""
    letters = (each for each in dict.fromkeys(text) if not each.isascii() and category(each) not in _NOT_DRAWN)
    return next((letter for letter in letters if not any(face.has(letter) for face in fonts.sans())), None)


def masked(password: str) -> str:
    return "*" * len(password)


def _wrapped(text: str, area: TextArea, size: float, smallest: float, above: float, below: float) -> Layout | None:
    faces = fonts.like(area.font)
    while True:
        most = int((area.height / size - above - below) / LEADING) + 1
        wrapped = ((line, each) for each in text.splitlines() for line in shaping.wrap(each, area.width / size, faces))
        if len(rows := list(islice(wrapped, most + 1))) <= most:
            lines = [shaping.shape(line, faces, right_to_left=shaping.is_right_to_left(each)) for line, each in rows]
            if all(shaping.width_of(line) * size <= area.width + 0.01 for line in lines):
                spare = area.height - (above + below + (len(lines) - 1) * LEADING) * size
                return Layout(size, lines, above * size + min(spare / 2, _TOP_MARGIN))
        if size <= smallest:
            return None
        size = max(size - _SIZE_STEP, smallest)
