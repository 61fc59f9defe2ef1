"""A first look at each page's text, to find the few that need searching."""

from pathlib import Path
from typing import NamedTuple

from kiosk.signing.places import labels
from kiosk.signing.processes import forked
from kiosk.signing.rendering import PdfPages

_WORTH_A_PROCESS = 100  # pages


class Skimmed(NamedTuple):
    text: str
    may_hold_label: bool


def skim(pages: PdfPages, anchor: str) -> list[Skimmed]:
    """PDFium is not safe for threads, so half of a long document goes to a second process."""
    every = range(len(pages))
    if len(every) < _WORTH_A_PROCESS:
        return _skim(pages, every, anchor)
    half = len(every) // 2
    with forked() as process:
        second = process.submit(_open_and_skim, pages.file, every[half:], anchor)
        return _skim(pages, every[:half], anchor) + second.result()


def _open_and_skim(file: Path | bytes, indices: range, anchor: str) -> list[Skimmed]:
    """An open file would share its position with the first process."""
    with PdfPages(file, forms=False) as pages:
        return _skim(pages, indices, anchor)


def _skim(pages: PdfPages, indices: range, anchor: str) -> list[Skimmed]:
    skimmed = []
    for index in indices:
        with pages.page(index) as page:
            text = page.text()
        skimmed.append(Skimmed(text, labels.may_hold_label(text, anchor)))
    return skimmed
