"""Cuts lines of print out of a page, in the form that the engines read best."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from kiosk.pages.ocr.protocol import Strip, Word
from kiosk.pages.ocr.strokes import Strokes
from kiosk.pages.pixels import Pixels, above, below, block

_WIDEST = 8000
_MOST_PADDING = 7  # figures and capitals are all body, and shown smaller they lose their points


@dataclass(frozen=True)
class Look:
    """One way to show a line to an engine."""

    height: int  # what the engine's network takes; its own scaling is slow
    margin: float = 0.13  # of the line's height
    ends: float = 0.18  # the same at each end. Tesseract reads a wider one as a quotation mark.
    padding: int = 0  # rows of white above and below, which unlike the margin take in nothing of the next line
    body: float = 0  # if set, the padding is whatever makes the bodies of the letters this many pixels high
    gamma: float = 1.5  # over 1 keeps hairlines dark
    blur: float = 0  # in pixels; joins the dots of till print
    stretch: float = 1
    widest_gap: int = 0  # in pixels. Reading time goes with width, and a wide gap tells no more than a narrow one.


@dataclass(frozen=True)
class LinePicture:
    pixels: Pixels  # dark print on clean white
    places: Pixels  # for each column, where on the page it lies

    def on_page(self, word: Word) -> Word:
        left, right = (self.places[min(column, len(self.places) - 1)] for column in (word.left, word.right))
        return Word(word.text, round(float(left)), round(float(right)), word.confidence)


def cut(strokes: Strokes, strip: Strip, look: Look) -> LinePicture:
    margin, end = look.margin * strip.height, round(look.ends * strip.height)
    strip = strip.between(strip.left - end, strip.right + end)
    strip = replace(strip, top=strip.top - margin, bottom=strip.bottom + margin)
    padding = _padding_for_body(strokes, strip, look) if look.body else look.padding
    rows = look.height - 2 * padding
    width = min(max(round(strip.width * look.stretch * rows / strip.height), 8), _WIDEST)
    line = sampled(strokes.grey, strip, (width, rows))
    if look.blur:
        line = cv2.GaussianBlur(line, (0, 0), look.blur)
    rules = sampled(strokes.rules, strip.scaled(1 / strokes.step), (width, rows))
    line = cv2.max(dark_on_white(line, look.gamma), above(rules, 48))
    line = cv2.copyMakeBorder(line, padding, padding, 0, 0, cv2.BORDER_CONSTANT, value=(255,))
    picture = LinePicture(line, np.linspace(strip.left, strip.right, width, dtype=np.float32))
    return _without_wide_gaps(picture, look.widest_gap) if look.widest_gap else picture


def _padding_for_body(strokes: Strokes, strip: Strip, look: Look) -> int:
    """A line's height misleads: a footnote mark or a curve adds to it, and a line without tails has less."""
    rows = 24
    ink = sampled(strokes.letters, strip.scaled(1 / strokes.step), (strip.width // 8 + 1, rows)).sum(axis=1).tolist()
    fullest = sum(sorted(ink)[-rows // 4 :]) / (rows // 4)
    body_share = sum(ink) / fullest / rows if fullest else 1
    return min(max(round((look.height - look.body / body_share) / 2), 1), _MOST_PADDING)


def sampled(page: Pixels, strip: Strip, size: tuple[int, int]) -> Pixels:
    """The strip, levelled and brought to `size`. Past the page's edge, the edge goes on."""
    reach = abs(strip.drop_at(strip.left)) + 2
    left, top = min(max(strip.left - 2, 0), page.shape[1] - 1), min(max(int(strip.top - reach), 0), len(page) - 1)
    right, bottom = max(strip.right + 2, left + 1), max(int(strip.bottom + reach) + 1, top + 1)
    area, across, down = page[top:bottom, left:right], strip.width / size[0], strip.height / size[1]
    if down > 1.4:
        area = cv2.GaussianBlur(area, (0, 0), 0.35 * down)
    start = strip.left - left + (across - 1) / 2, strip.top + strip.drop_at(strip.left) - top + (down - 1) / 2
    matrix = np.array([[across, 0, start[0]], [strip.slope * across, down, start[1]]])
    return cv2.warpAffine(
        area, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )


def dark_on_white(line: Pixels, gamma: float) -> Pixels:
    """At full contrast, whether the print was dark or light."""
    levels = np.sort(line[::2, ::3], axis=None, kind="stable")
    darkest, lightest = float(levels[len(levels) // 50]), float(levels[-1 - len(levels) // 50])
    rim = np.sort(line[[0, 1, -2, -1], ::3], axis=None, kind="stable")
    ground = float(rim[len(rim) // 2])
    ink = darkest if ground - darkest >= (lightest - ground) / 2 else lightest
    if abs(ground - ink) < 1:
        return np.full_like(line, 255)
    stretched = (np.arange(256) - ink) / (0.95 * (ground - ink))
    line = cv2.LUT(line, (255 * stretched.clip(0, 1) ** gamma).astype(np.uint8))
    if ink > ground:  # the paper beside a dark banner has turned into a block of ink
        beside = cv2.dilate(below(line.max(axis=0, keepdims=True), 128), block(5, 1))
        line[:, beside[0] > 0] = 255
    return line


def _without_wide_gaps(picture: LinePicture, widest: int) -> LinePicture:
    inked = cv2.dilate(below(picture.pixels.min(axis=0, keepdims=True), 200), block(widest + 1, 1))
    kept = np.flatnonzero(inked)
    return LinePicture(picture.pixels[:, kept], picture.places[kept]) if len(kept) >= len(picture.pixels) else picture
