"""Reads a whole page that is a picture, for the reading view and speech."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from kiosk.pages import skew
from kiosk.pages.ocr.choice import Readers
from kiosk.pages.ocr.languages import installed_languages
from kiosk.pages.ocr.strokes import Strokes, find_strokes
from kiosk.pages.ocr.words import PlacedWord, read_words
from kiosk.pages.pixels import Pixels, size_of
from kiosk.signing.geometry import Box
from kiosk.signing.places import scanned_text
from kiosk.signing.rendering import PdfPages, Word

_DPI = 250
_MOST_PIXELS = 9_000_000  # a larger page, such as a photo with a point for each pixel, is read at a lower resolution
_SURE = 80  # confidence
_LEAST_SURE_SHARE, _FEWEST_SURE_LETTERS = 0.5, 20
_SAMPLE_MM = 25
_MOST_LANGUAGES = 2  # each one slows the reading
_SAME_SIZE = 1.45  # a line is this much higher, or less, for its tall and hanging letters alone


def recognised_words(file: Path, page: int) -> tuple[Word, ...]:
    """Empty if the page is illegible, since a wrong text is worse than none. Boxes are those of the levelled page."""
    return _read(file, file.stat().st_mtime_ns, page)


@lru_cache(maxsize=8)  # speech asks again after every touch
def _read(file: Path, modified: int, page: int) -> tuple[Word, ...]:
    if not (languages := scanned_text.languages()):
        return ()
    with PdfPages(file, forms=False) as pages, pages.page(page) as shown:
        zoom = min(_DPI / 72, math.sqrt(_MOST_PIXELS / (shown.width * shown.height)))
        greys = shown.greys(zoom, annotations=False)
    strokes = find_strokes(_levelled(greys), _DPI)
    quarters = Readers(languages).quarter_turns(strokes, is_slip=False) or 0
    upright = strokes.turned(quarters)
    found = read_words(upright.grey, _DPI, _likeliest_languages(upright))
    if not _is_legible(found):
        return ()
    boxes = (_turned_back(box, *size_of(upright.grey), quarters) for box in _evened(found))
    return tuple(Word(word.text, box.scaled(1 / zoom)) for word, box in zip(found, boxes, strict=True))


def _levelled(greys: Pixels) -> Pixels:
    """On a slanting page, the end of one line is level with the start of another."""
    strokes, (width, height) = find_strokes(greys, _DPI), size_of(greys)
    if not (degrees := skew.measure(strokes.letters, strokes.mm)):
        return greys
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cv2.warpAffine(greys, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _likeliest_languages(strokes: Strokes) -> list[str]:
    """Those whose models best read the band of the page that has the most print."""
    installed = [code for code in scanned_text.WANTED if code in installed_languages()]
    if len(installed) == 1:
        return installed
    rows = round(_SAMPLE_MM * strokes.mm)
    top = int(np.convolve(np.count_nonzero(strokes.letters, axis=1), np.ones(rows), "valid").argmax())
    band = strokes.grey[top * strokes.step : (top + rows) * strokes.step]

    def certainty(code: str) -> float:
        return sum(len(word.text) * word.confidence for word in read_words(band, _DPI, [code]))

    return sorted(installed, key=certainty, reverse=True)[:_MOST_LANGUAGES]


def _is_legible(words: Sequence[PlacedWord]) -> bool:
    """Short words do not count, as specks are read as those."""
    longer = [word for word in words if len(word.text) > 2]
    sure = sum(len(word.text) for word in longer if word.confidence >= _SURE)
    return sure >= max(_LEAST_SURE_SHARE * sum(len(word.text) for word in longer), _FEWEST_SURE_LETTERS)


def _evened(words: Sequence[PlacedWord]) -> list[Box]:
    """Lines of one size get one height, as they have in a text layer, since a change of height ends a paragraph."""
    boxes = [Box.between(*word.box) for word in words]
    usual = median(box.height for box in boxes)
    return [
        Box(box.left, box.middle[1] - usual / 2, box.width, usual) if box.height < _SAME_SIZE * usual else box
        for box in boxes
    ]


def _turned_back(box: Box, width: int, height: int, quarters: int) -> Box:
    for _ in range(quarters):
        box, width, height = Box(box.top, width - box.right, box.height, box.width), height, width
    return box
