"""Reads the labels on a page that has no text. Only the strips round its blanks are read, which is quick."""

from collections.abc import Sequence

import cv2
import numpy as np
import pikepdf

from kiosk.pages.ocr.languages import installed_languages
from kiosk.signing.geometry import Box
from kiosk.signing.pdf_objects import entry, number
from kiosk.signing.places.blanks import Blank
from kiosk.signing.rendering import PdfPage, Word

_MOST_STAMPED = 300  # letters: a scan can carry a stamp or a fax header as text
_FEWEST_PIXELS = 300_000
_DPI = 250
_ABOVE, _UNDER, _RULE = 80, 32, 2.3  # points
LEGIBLE = 60
WANTED = ("eng", "spa", "fra", "deu", "por", "ita", "pol", "vie", "ara", "chi_sim", "chi_tra")
_LATIN = WANTED[:7]


def may_be_scan(page: pikepdf.Page, text: str) -> bool:
    """Or its letters are outlines."""
    letters = sum(map(str.isalnum, text[: 20 * _MOST_STAMPED]))
    if letters >= _MOST_STAMPED:
        return False
    drawn = entry(page.obj, "/Resources", "/XObject")
    if isinstance(drawn, pikepdf.Dictionary) and any(map(_may_fill_page, dict(drawn.items()).values())):
        return True
    contents = page.obj.get("/Contents")
    streams = contents.as_list() if isinstance(contents, pikepdf.Array) else [contents]
    return not letters and any(isinstance(each, pikepdf.Stream) and len(each.read_raw_bytes()) > 20 for each in streams)


def _may_fill_page(drawn: pikepdf.Object) -> bool:
    """A picture that is larger than a logo, or a form XObject, which may hold one."""
    is_stream = isinstance(drawn, pikepdf.Stream)
    return is_stream and number(drawn.get("/Width"), _FEWEST_PIXELS) * number(drawn.get("/Height"), 1) >= _FEWEST_PIXELS


def languages() -> list[str]:
    """Each model slows the reading, and any Latin one reads the labels of the others but Vietnamese."""
    installed = [code for code in WANTED if code in installed_languages()]
    return [code for code in installed if code not in _LATIN or code == installed[0]]


def words_round(page: PdfPage, scale: float, blanks: Sequence[Blank]) -> tuple[list[Word], bool]:
    """The words, and whether they are missing or doubtful, as on a turned page. Boxes are points times `scale`."""
    from kiosk.pages.ocr.words import read_words  # Tesseract loads slowly, and few documents need it

    zoom = _DPI / 72
    greys = page.greys(scale * zoom, annotations=False)
    is_wanted = np.zeros(len(greys), bool)
    paper = np.median(greys[::16, ::16])
    for blank in blanks:
        box = blank.box
        is_wanted[max(int((box.bottom - _ABOVE) * zoom), 0) : int((box.bottom + _UNDER) * zoom)] = True
        if blank.parts:  # its strokes would be read as letters
            (left, top), (right, bottom) = (box.left, box.top - _RULE), (box.right, box.bottom + 2 * _RULE)
            greys[max(int(top * zoom), 0) : int(bottom * zoom), int(left * zoom) : int(right * zoom)] = paper
        elif blank.rule and not blank.walled:  # dots would be read as letters, and spoil the words between them
            ends = (box.left, box.bottom + max(-blank.drop, 0)), (box.right, box.bottom + max(blank.drop, 0))
            start, end = ((round(x * zoom), round((y + 0.75) * zoom)) for x, y in ends)
            cv2.line(greys, start, end, (float(paper),), round(_RULE * zoom))
    greys[~is_wanted] = paper
    first, last = np.flatnonzero(is_wanted)[[0, -1]]
    found = read_words(greys[first : last + 1], _DPI, languages())
    words = []
    for word in found:
        left, top, right, bottom = word.box
        words.append(Word(word.text, Box.between(left, top + int(first), right, bottom + int(first)).scaled(1 / zoom)))
    return words, not found or bool(np.median([word.confidence for word in found]) < LEGIBLE)
