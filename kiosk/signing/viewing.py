"""The functions that `SigningService` calls in the process that draws."""

import logging
from collections.abc import Sequence
from pathlib import Path

from kiosk.signing.forms.model import Entry
from kiosk.signing.forms.preview import is_long_form, page_with_answers
from kiosk.signing.geometry import Picture
from kiosk.signing.model import Document
from kiosk.signing.reflow import page_text
from kiosk.signing.reflow.model import Paragraph
from kiosk.signing.refusal import refusing
from kiosk.signing.rendering import PdfPages

logging.disable()  # the libraries quote the document when they complain
_NOT_SHOWN = "cannot be shown"


def look(file: Path) -> Document:
    with refusing(_NOT_SHOWN), PdfPages(file, forms=False) as pages:
        return Document(file, pages.sizes(), file.name)


def render(file: Path, index: int, width: int, entries: Sequence[Entry]) -> Picture:
    with refusing(_NOT_SHOWN):
        alone = entries or is_long_form(file)
        source, index = (page_with_answers(file, index, entries), 0) if alone else (file, index)
        with PdfPages(source) as pages, pages.page(index) as page:
            return page.picture(width)


def paragraphs(file: Path, index: int, entries: Sequence[Entry]) -> tuple[Paragraph, ...]:
    with refusing(_NOT_SHOWN):
        return page_text.paragraphs(file, index, entries)
