"""The engines of this process, each loaded when it is first needed, and how each is used."""

import functools
import logging
import threading
from collections.abc import Sequence
from pathlib import Path

from kiosk.outcomes import SettingsError
from kiosk.pages.model import CORES
from kiosk.pages.ocr.batch_reader import BatchReader
from kiosk.pages.ocr.languages import tessdata_folder
from kiosk.pages.ocr.pictures import Look
from kiosk.pages.ocr.protocol import LineFinder, LineReader
from kiosk.pages.ocr.recognition import Method
from kiosk.pages.ocr.several_languages import SeveralLanguages
from kiosk.pages.ocr.traineddata import read_language

log = logging.getLogger(__name__)

# Most print reads as well when it is shown small, and sooner. What does not is shown again, larger.
QUICK = Method(
    (Look(36, body=11.5, widest_gap=14), Look(36, padding=3)),
    sure=87,
    legible=80,
    least=30,
    least_short=70,
)
# For till rolls, cards and poor copies.
CAREFUL = Method(
    (
        Look(36, padding=4, blur=0.85, stretch=1.15),
        Look(36, padding=4, blur=1, stretch=1.4),
        Look(36, padding=6, blur=0.6),
    ),
    sure=87,
    legible=70,
    least=15,
    least_short=45,
)
# Chinese, Japanese and Korean characters have too many strokes to be condensed or blurred.
DETAILED = Method((Look(48, ends=0.26, padding=3, gamma=1.2),), sure=75, legible=80, least=40, least_short=70)
NEURAL = Method(
    (Look(48, margin=0.1, ends=0.26, gamma=1, stretch=0.72),), sure=85, legible=90, least=55, least_short=60
)

_loading = threading.Lock()  # two pages that start together must get the same engine


def line_reader(languages: Sequence[str]) -> LineReader:
    """Tesseract's library reads only if one of the languages is beyond the batch reader."""
    with _loading:
        return _line_reader(tuple(languages))


@functools.cache
def _line_reader(languages: tuple[str, ...]) -> LineReader:
    files = (tessdata_folder() / f"{code}.traineddata" for code in languages)
    readers = [BatchReader(language) for language in map(read_language, files) if language]
    if len(readers) == len(languages):
        return SeveralLanguages(readers) if len(readers) > 1 else readers[0]
    from kiosk.pages.ocr.tesseract import Tesseract

    return Tesseract(languages, CORES)


def tesseract_method(languages: Sequence[str], *, is_slip: bool) -> Method:
    if any(language.startswith(("chi_", "jpn", "kor")) for language in languages):
        return DETAILED
    return CAREFUL if is_slip else QUICK


def neural(folder: Path) -> LineFinder | None:
    """None if the models are damaged, since a page read by Tesseract is better than one not read."""
    with _loading:
        return _neural(folder)


@functools.lru_cache(maxsize=1)
def _neural(folder: Path) -> LineFinder | None:
    from kiosk.pages.ocr.neural import load

    try:
        return load(folder)
    except SettingsError as error:
        log.warning("Tesseract reads alone. %s", error)
        return None
