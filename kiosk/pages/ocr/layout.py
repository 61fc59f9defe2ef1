"""Finds the lines of print on an upright page. A wide gap or the gutter between two columns ends a line."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from kiosk.pages.model import Box
from kiosk.pages.ocr.letters import find_letters
from kiosk.pages.ocr.protocol import Strip
from kiosk.pages.ocr.strokes import Strokes
from kiosk.pages.pixels import Pixels, above, below, block, scaled

_WORD_GAP, _WIDEST_GAP = 0.9, 2.5  # in heights of a letter
_LARGE = 1.7  # a line, in heights of the page's long lines
_SLOPES = np.linspace(-0.06, 0.06, 49)
_SLOPE_COST = 4  # keeps a short line level unless a slope fits clearly better
_GUTTER_SHRINK = 2
_MOST_LINES = 2000  # more than a full table of small figures has


@dataclass(eq=False, slots=True)
class _Run:
    """Letters side by side. `top` and `bottom` follow the last few of them."""

    top: float
    bottom: float
    right: int
    letters: list[Box] = field(default_factory=list)

    def add(self, letter: Box) -> None:
        self.top += (letter[1] - self.top) / 4
        self.bottom += (letter[3] - self.bottom) / 4
        self.right = max(self.right, letter[2])
        self.letters.append(letter)

    def fit(self, letter: Box, gutters: Pixels) -> float:
        """How well the letter goes on from here, from 0 for not at all to 1."""
        left, top, _, bottom = letter
        lower, higher = sorted((bottom - top, self.bottom - self.top))
        shared, gap = min(bottom, self.bottom) - max(top, self.top), left - self.right
        if shared < 0.55 * lower or higher > 2.2 * lower or gap > _WIDEST_GAP * higher:
            return 0
        if gap > _WORD_GAP * (self.bottom - self.top):
            row = gutters[(bottom - 1) // _GUTTER_SHRINK]  # at the feet, where a comma shows that a number goes on
            if row[self.right // _GUTTER_SHRINK : left // _GUTTER_SHRINK].any():
                return 0
        return shared / higher


def find_lines(strokes: Strokes) -> list[Strip]:
    """In no order, and in the page's pixels."""
    runs = _runs(find_letters(strokes), _gutters(strokes), len(strokes.letters))
    longest = sorted((run.letters for run in runs), key=_length, reverse=True)[:_MOST_LINES]
    strips, unclaimed = _rejoined(longest), strokes.letters.copy()
    large = _LARGE * np.median([strip.height for strip in strips[: len(strips) // 4 + 1]] or [0])
    # What is much taller than the long lines may be part of a picture, and must not claim them.
    lines = _shared_out([strip for strip in strips if strip.height <= large], unclaimed, strokes)
    return lines + _shared_out([strip for strip in strips if strip.height > large], unclaimed, strokes)


def _shared_out(strips: list[Strip], unclaimed: Pixels, strokes: Strokes) -> list[Strip]:
    """Each takes its ink out of `unclaimed`, in turn, so that none is read twice."""
    cores = []
    for strip in strips:
        is_print = strip.height >= 1.1 * strokes.mm and strip.width >= 0.2 * strip.height
        if is_print and (core := _unclaimed_part(strip, unclaimed, strokes.letters)):
            cores.append(_claimed(core, unclaimed))
    return [_claimed(_widened(core, unclaimed), unclaimed).scaled(strokes.step) for core in cores]


def _length(letters: list[Box]) -> float:
    """About how many letters there are, also where they touch."""
    return sum(min(max((right - left) / (bottom - top), 1), 5) for left, top, right, bottom in letters)


def _unclaimed_part(strip: Strip, unclaimed: Pixels, letters: Pixels) -> Strip | None:
    """None if a longer line has taken most of it."""
    rows = slice(max(0, round(strip.top)), round(strip.bottom))
    free, inked = (np.count_nonzero(mask[rows, strip.left : strip.right], axis=0) for mask in (unclaimed, letters))
    columns = np.flatnonzero(free > 0.6 * inked)
    if len(columns) <= 0.4 * np.count_nonzero(inked):
        return None
    return strip.between(strip.left + int(columns[0]), strip.left + int(columns[-1]) + 1)


def _claimed(strip: Strip, unclaimed: Pixels) -> Strip:
    cv2.fillConvexPoly(unclaimed, strip.corners(), (0,))
    return strip


def _gutters(strokes: Strokes) -> Pixels:
    """Tall channels of clear paper amid print."""
    ink, mm = (
        scaled(cv2.copyMakeBorder(strokes.letters, 0, 1, 0, 1, 0), 1 / _GUTTER_SHRINK),
        strokes.mm / _GUTTER_SHRINK,
    )
    clear = cv2.morphologyEx(below(ink, 1), cv2.MORPH_OPEN, block(2.2 * mm, 18 * mm))
    return cv2.bitwise_and(clear, above(cv2.blur(ink, block(16 * mm).shape), 10))


def _runs(letters: list[Box], gutters: Pixels, rows: int) -> list[_Run]:
    runs: list[_Run] = []
    latest: list[tuple[_Run, ...]] = [()] * rows  # the runs that last passed through each row
    for letter in letters:
        _, top, right, bottom = letter
        middle, quarter = (top + bottom) // 2, (bottom - top) // 4
        # Nearly every letter goes on from the one before it, and this loop is most of the work.
        run = latest[middle][0] if latest[middle] else None
        if not (run and len(run.letters) > 2 and run.fit(letter, gutters) > 0.6):
            near = dict.fromkeys(latest[middle - quarter] + latest[middle] + latest[middle + quarter])
            # The longer run wins, so that a comma or a fragment does not take over the line.
            fits = {each: (len(each.letters) > 2, fit) for each in near if (fit := each.fit(letter, gutters))}
            if fits:
                run = max(fits, key=fits.__getitem__)
            else:
                runs.append(run := _Run(top, bottom, right))
        run.add(letter)
        for row in range(top + quarter, bottom - quarter):
            if not latest[row] or latest[row][0] is not run:
                latest[row] = (run, *latest[row][:2])
    return runs


def _rejoined(runs: list[list[Box]]) -> list[Strip]:
    """Each run takes in the shorter ones that touch it on the same line. An odd shape can break a run in two."""
    strips = [_around(run) for run in runs]
    lefts, tops, rights, bottoms = np.array([(s.left, s.top, s.right, s.bottom) for s in strips]).reshape(-1, 4).T
    is_phrase = np.array([len(run) > 2 for run in runs], bool) & (rights - lefts > 3 * (bottoms - tops))
    free, whole = np.ones(len(runs), bool), []
    for number, (letters, strip) in enumerate(zip(runs, strips, strict=True)):
        if not free[number]:
            continue
        free[number] = False
        while len(letters) > 1:
            drops = strip.slope * ((lefts + rights) - (strip.left + strip.right)) / 2
            shared = np.minimum(bottoms, strip.bottom + drops) - np.maximum(tops, strip.top + drops)
            gaps = np.maximum(lefts - strip.right, strip.left - rights)
            heights = bottoms - tops
            is_on_line = (shared > 0.7 * heights) | (shared > 0.6 * np.maximum(heights, strip.height))
            is_on_line &= ~is_phrase | (heights > 0.6 * strip.height)  # a picture must not take in the print beside it
            joins = free & is_on_line & (gaps < np.minimum(0.6 * strip.height, 1.2 * heights))
            if not joins.any():
                break
            free &= ~joins
            letters = letters + [letter for other in np.flatnonzero(joins) for letter in runs[other]]
            strip = _around(letters)
        whole.append(strip)
    return whole


def _around(letters: list[Box]) -> Strip:
    """The strip that holds the letters, less a stray one."""
    if len(letters) == 1:
        return Strip(*letters[0])
    lefts, tops, rights, bottoms = np.array(letters).T
    left, right = int(lefts.min()), int(rights.max())
    offsets = (lefts + rights - left - right) / 2
    slope = _slope(offsets, tops, bottoms) if len(letters) >= 8 else 0
    tops, bottoms = np.sort(tops - slope * offsets), np.sort(bottoms - slope * offsets)
    strays = (len(letters) + 4) // 8
    most_top, most_bottom = tops[strays], bottoms[-1 - strays]
    leeway = 0.35 * (most_bottom - most_top)
    top, bottom = max(tops[0], most_top - leeway), min(bottoms[-1], most_bottom + leeway)
    return Strip(left, float(top), right, float(bottom), slope)


def _slope(offsets: Pixels, tops: Pixels, bottoms: Pixels) -> float:
    """The one that lines up the most feet and heads. A tail or a capital counts no more than any other miss."""
    edges = np.stack([tops, bottoms])[:, None] - np.outer(_SLOPES, offsets)
    middles = np.sort(edges)[..., len(offsets) // 2, None]
    misses = np.minimum(abs(edges - middles), 0.2 * np.mean(bottoms - tops)).mean(axis=(0, 2))
    return float(_SLOPES[np.argmin(misses + _SLOPE_COST * abs(_SLOPES))])


def _widened(strip: Strip, unclaimed: Pixels) -> Strip:
    """Take in what stands at its ends and was no letter: stops, signs, fragments, letters that touch another line."""
    reach, gap = round(2.5 * strip.height), 0.6 * strip.height

    def inked(x: int, direction: int) -> int:
        top = strip.top + strip.drop_at(x)
        rows = unclaimed[max(0, round(top + 0.1 * strip.height)) : round(top + strip.height)]
        beyond = rows[:, x : x + reach] if direction > 0 else rows[:, max(0, x - reach) : x][:, ::-1]
        extent = 0
        for column in np.flatnonzero(beyond.any(axis=0)).tolist():
            if column - extent > gap:
                break
            extent = column + 1
        return extent

    return strip.between(strip.left - inked(strip.left, -1), strip.right + inked(strip.right, 1))
