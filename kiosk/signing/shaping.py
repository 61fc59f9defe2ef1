"""Turns text in any script into glyphs, in the order in which they are seen. Widths are at size 1."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

import uharfbuzz as hb
from fontTools.unicodedata import script

from kiosk.signing import directions
from kiosk.signing.fonts import UNITS, Face
from kiosk.signing.plain_text import JOINERS, plain

_STRETCHING_STROKE = "\u0640"  # Arabic
_ROOM_FOR_AN_ACCENT = UNITS * 3 // 5
# Readers set form values without these, and a font that is built from clusters stays small without them.
_FEATURES = {"kern": False, "liga": False}


@dataclass(frozen=True)
class Cluster:
    """Glyphs that cannot be parted, such as a letter with its accents. Lengths are in `UNITS`."""

    text: str
    face: Face
    glyphs: tuple[tuple[int, int, int], ...]
    """Each glyph's number in the face, and its x and y."""
    advance: int
    top: int
    bottom: int


def shape(text: str, fonts: list[Face], *, right_to_left: bool | None = None) -> list[Cluster]:
    """One line from left to right. `right_to_left` is its paragraph's direction, by default its first letter's."""
    runs = list(_runs(text, fonts, right_to_left))
    for lowest in range(max((level for level, _ in runs), default=0), 0, -1):  # rule L2 of Unicode's algorithm
        groups = groupby(runs, key=lambda run: run[0] >= lowest)
        runs = [run for turned, group in groups for run in list(group)[:: -1 if turned else 1]]
    return [cluster for _, clusters in runs for cluster in clusters]


def width_of(clusters: list[Cluster]) -> float:
    return sum(cluster.advance for cluster in clusters) / UNITS


def reach_of(clusters: list[Cluster]) -> tuple[float, float]:
    """How far the ink goes above the baseline, and how far below it."""
    top, bottom = max((each.top for each in clusters), default=0), min((each.bottom for each in clusters), default=0)
    return top / UNITS, -bottom / UNITS


def is_right_to_left(text: str) -> bool:
    """By its first letter that has a direction."""
    return next((kind != "L" for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), False)


def in_typed_order(text: str, fonts: list[Face]) -> list[Cluster]:
    return [cluster for level, run in _runs(text, fonts, None) for cluster in run[:: -1 if level % 2 else 1]]


def fitting_count(text: str, width: float, fonts: list[Face]) -> int:
    """How many letters fit."""
    clusters = in_typed_order(text, fonts)
    count = bisect_right(list(accumulate(cluster.advance for cluster in clusters)), width * UNITS)
    return sum(len(cluster.text) for cluster in clusters[:count])


def wrap(paragraph: str, width: float, fonts: list[Face]) -> Iterator[str]:
    """Lines that break at spaces, and within a word only if it is longer than a line. There is at least one."""
    clusters = in_typed_order(plain(paragraph), fonts)
    edges = [0, *accumulate(cluster.advance for cluster in clusters)]
    start = 0
    while True:
        end = max(bisect_right(edges, edges[start] + width * UNITS) - 1, start + 1)
        if end < len(clusters):
            end = next((at for at in range(end, start, -1) if clusters[at].text == " "), end)
        yield "".join(cluster.text for cluster in clusters[start:end]).strip()
        start = end + (end < len(clusters) and clusters[end].text == " ")
        if start >= len(clusters):
            return


def _runs(text: str, fonts: list[Face], right_to_left: bool | None) -> Iterator[tuple[int, list[Cluster]]]:
    """Stretches of one direction, script and font, in typed order, each with its embedding level."""
    letters, levels = set(text), directions.levels(text, right_to_left)
    if not any(levels) and all(map(fonts[0].has, letters)) and len(set(map(script, letters)) - {"Zyyy"}) < 2:
        yield 0, _clusters(text, fonts[0], right_to_left=False)
        return
    styled = zip(text, levels, _scripts_and_fonts(text, fonts), strict=True)
    for (level, (_, face)), run in groupby(styled, key=lambda item: item[1:]):
        yield level, _clusters("".join(letter for letter, _, _ in run), face, right_to_left=level % 2 == 1)


def _scripts_and_fonts(text: str, fonts: list[Face]) -> Iterator[tuple[str, Face]]:
    """Marks and joiners stay with the letter before them, or they would not be shaped together."""
    writing, face = "Zyyy", fonts[0]
    for letter in text:
        clings = unicodedata.category(letter).startswith("M") or letter == _STRETCHING_STROKE
        if not (letter in JOINERS or (clings and face.has(letter))):
            writing = writing if script(letter) == "Zyyy" else script(letter)
            face = next((each for each in fonts if each.has(letter)), fonts[0])
        yield writing, face


def _clusters(text: str, face: Face, *, right_to_left: bool) -> list[Cluster]:
    words = re.findall(r" |[^ ]+", text)[:: -1 if right_to_left else 1]
    return [cluster for word in words for cluster in _word(word, face, right_to_left)]


@lru_cache(maxsize=2048)
def _word(text: str, face: Face, right_to_left: bool) -> list[Cluster]:
    """Cached, because fitting a text sets it many times over."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if right_to_left else "ltr"
    hb.shape(face.font, buffer, _FEATURES if buffer.script == "Latn" else None)
    shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    ends = dict(pairwise([*sorted({info.cluster for info, _ in shaped}), len(text)]))
    clusters = []
    for start, group in groupby(shaped, key=lambda glyph: glyph[0].cluster):
        # An accent with no letter before it would hang over the start of the line.
        advance = _ROOM_FOR_AN_ACCENT if start == 0 and unicodedata.category(text[0]) == "Mn" else 0
        glyphs, heights = [], [0]
        for info, position in group:
            glyphs.append((info.codepoint, advance + position.x_offset, position.y_offset))
            if ink := face.font.get_glyph_extents(info.codepoint):
                heights += [position.y_offset + ink.y_bearing, position.y_offset + ink.y_bearing + ink.height]
            advance += position.x_advance
        clusters.append(Cluster(text[start : ends[start]], face, tuple(glyphs), advance, max(heights), min(heights)))
    return clusters
