"""Finds and reads machine-readable zones in a page's picture.

A zone is set in OCR-B at a fixed pitch, so each cell is compared with that typeface. General OCR reads "<" as K and
0 as O, and the check digits cannot tell 6 from G or 8 from S, nor see a mistake in a name.
"""

import functools
import itertools
from dataclasses import dataclass
from datetime import date

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFont

from kiosk import files
from kiosk.pages.identity import zone
from kiosk.pages.model import Identity
from kiosk.pages.ocr.pictures import dark_on_white, sampled
from kiosk.pages.ocr.protocol import Line, Strip, Word
from kiosk.pages.ocr.strokes import Strokes
from kiosk.pages.pixels import Pixels

_PITCH, _CELL_HEIGHT = 20, 28  # pixels that a cell is compared at
_SHIFT_X, _SHIFT_Y = 2, 4  # how far a character may lie from its place
_SIZES, _WEIGHTS = (0.84, 0.92, 1, 1.08), (-3, 0, 4)  # issuers differ
_DETAIL = 8  # glyphs are drawn this many times larger
_BLUR = 0.8
_LEAST_REGULARITY = 0.2
# Likeness is the correlation of a cell with a glyph.
_LIKE_A_CHARACTER, _LIKE_A_ZONE, _SURE = 0.6, 0.8, 0.8
_LEAD = 1.35  # how many times further from the cell the next best glyph has to be


@dataclass(frozen=True)
class Zone:
    lines: list[Line]
    sure: bool  # of every character that would be reported

    def identity(self, today: date) -> Identity | None:
        return zone.parse([line.text for line in self.lines], today) if self.sure else None


@dataclass(frozen=True)
class _Row:
    strip: Strip
    likeness: Pixels  # for each cell, to each character of the alphabet


def read_zones(strokes: Strokes, strips: list[Strip]) -> list[Zone]:
    """Those that stand upright."""
    long = sorted((strip for strip in strips if 18 < strip.width / strip.height < 70), key=lambda strip: strip.top)
    grids = {strip: grid for strip in long if (grid := _grid(strokes.grey, strip))}
    # A line of prose can be evenly spaced by chance, but hardly the next one too.
    paired = {strip for pair in itertools.combinations(grids, 2) if _is_below(*pair) for strip in pair}
    rows = [row for strip, grid in grids.items() if strip in paired and (row := _row(strokes.grey, strip, *grid))]
    zones = []
    while rows:
        group = [rows.pop(0)]
        while following := next((index for index, row in enumerate(rows, 1) if _follows(group[-1], row)), 0):
            group.append(rows.pop(following - 1))
        if layout := zone.LAYOUTS.get((len(group), len(group[0].likeness))):
            zones.append(_spelled(group, layout))
    return zones


def _is_below(upper: Strip, lower: Strip) -> bool:
    return 0 < lower.top - upper.top < 4 * upper.height and lower.left < upper.right and upper.left < lower.right


def _follows(upper: _Row, lower: _Row) -> bool:
    is_flush = abs(upper.strip.left - lower.strip.left) < upper.strip.height
    return is_flush and _is_below(upper.strip, lower.strip) and len(upper.likeness) == len(lower.likeness)


def _row(grey: Pixels, strip: Strip, left: float, pitch: float, count: int) -> _Row | None:
    unit, middle = pitch / _PITCH, (strip.top + strip.bottom) / 2
    height = _CELL_HEIGHT + 2 * _SHIFT_Y
    band = Strip(strip.left, middle - height * unit / 2, strip.right, middle + height * unit / 2, strip.slope)
    band = band.between(round(left - _SHIFT_X * unit), round(left + count * pitch + _SHIFT_X * unit))
    line = dark_on_white(sampled(grey, band, (count * _PITCH + 2 * _SHIFT_X, height)), 1)
    likeness = _likeness(cv2.GaussianBlur(line.astype(np.float32), (0, 0), _BLUR), count)
    # The card's edge or a speck can add a cell at either end.
    printed = np.flatnonzero(likeness.max(axis=1) >= _LIKE_A_CHARACTER)
    if not len(printed) or np.median(likeness.max(axis=1)) < _LIKE_A_ZONE:
        return None
    start, stop = printed[0], printed[-1] + 1
    return _Row(strip.between(round(left + start * pitch), round(left + stop * pitch)), likeness[start:stop])


def _grid(grey: Pixels, strip: Strip) -> tuple[float, float, int] | None:
    """The first cell's left edge, the pitch and the number of cells, if the characters are evenly spaced."""
    samples = 512
    ink = 255 - dark_on_white(sampled(grey, strip, (samples, 12)), 1).mean(axis=0)
    # The strongest frequency, in cells to the line, among those that a zone can have.
    spectrum, cells = np.fft.rfft(ink - ink.mean(), 32 * samples), np.arange(28 * 32, 48 * 32) / 32
    strongest = int(np.argmax(abs(spectrum[28 * 32 : 48 * 32])))
    peak = spectrum[28 * 32 + strongest]
    if abs(peak) <= _LEAST_REGULARITY * ink.sum():
        return None
    pitch = strip.width / cells[strongest]
    first_middle = (-np.angle(peak) / (2 * np.pi) * pitch + strip.width / samples / 2) % pitch
    return strip.left + first_middle - pitch / 2, pitch, int((strip.width - first_middle) / pitch) + 1


def _likeness(line: Pixels, count: int) -> Pixels:
    """By cell and character, each at its best shift, in the size and weight that suit the whole line best."""
    windows = sliding_window_view(line, (_CELL_HEIGHT, _PITCH))
    columns = np.arange(count)[:, None] * _PITCH + np.arange(2 * _SHIFT_X + 1)
    cells = _normalised(windows[:, columns].reshape(-1, _CELL_HEIGHT * _PITCH))
    likeness = (cells @ _glyphs().T).reshape(len(windows), *columns.shape, -1, len(zone.ALPHABET)).max(axis=(0, 2))
    best: Pixels = likeness[:, likeness.max(axis=2).sum(axis=0).argmax()]
    return best


def _normalised(rows: Pixels) -> Pixels:
    centred = rows - rows.mean(axis=1, keepdims=True)
    unit: Pixels = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1)
    return unit


@functools.cache
def _glyphs() -> Pixels:
    """A row of pixels for each size, weight and character."""
    width, height, glyphs = _PITCH * _DETAIL, _CELL_HEIGHT * _DETAIL, []
    for size, weight in itertools.product(_SIZES, _WEIGHTS):
        font = ImageFont.truetype(files.RESOURCES / "ocr/OCRB.otf", size * width / 0.723)  # its advance, in ems
        pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(weight) + 1,) * 2)
        for sign in zone.ALPHABET:
            cell = Image.new("L", (width, height), 255)
            ImageDraw.Draw(cell).text((width / 2, height / 2 + 0.5 * size * width), sign, 0, font, "ms")
            drawn = (cv2.erode if weight > 0 else cv2.dilate)(np.asarray(cell), pen)
            small = cv2.resize(drawn, (_PITCH, _CELL_HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)
            glyphs.append(cv2.GaussianBlur(small, (0, 0), 1.4 * _BLUR).ravel())
    return _normalised(np.array(glyphs))


def _spelled(rows: list[_Row], layout: zone.Layout) -> Zone:
    """Each cell is the character that it looks most like. The check digits play no part in choosing it."""
    signs, sure = [], True
    for position, likeness in enumerate(np.concatenate([row.likeness for row in rows])):
        ranked = sorted((likeness[zone.ALPHABET.index(sign)], sign) for sign in layout.alphabet_at(position))
        (rival, _), (best, sign) = ranked[-2:]
        signs.append(sign)
        if layout.is_reported(position) and (best < _SURE or 1 - rival < _LEAD * (1 - best)):
            sure = False
    width, lines = len(rows[0].likeness), []
    for number, row in enumerate(rows):
        text, confidence = "".join(signs[number * width :][:width]), 100 * float(row.likeness.max(axis=1).mean())
        lines.append(Line(row.strip, [Word(text, row.strip.left, row.strip.right, confidence)]))
    return Zone(lines, sure)
