"""From a scan to a finished page on disk."""

import functools
import io
import threading
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from kiosk import files
from kiosk.pages import barcodes, crop, layers, leaf, ocr, orientation, sheet, skew, text_layer
from kiosk.pages.engines import Engines
from kiosk.pages.model import CORES, MAX_EXCERPT, Barcode, Page, Scan, mark_finished, mark_unfinished
from kiosk.pages.survey import survey

_loading = threading.Lock()  # two pages that start together must get the same engines


def clean(scan: Scan, folder: Path, languages: Sequence[str]) -> Page:
    paper = crop.to_paper(sheet.read(scan))
    found = survey(paper)
    lines: list[ocr.Line] = []
    codes: tuple[Barcode, ...] = ()
    if not found.blank:
        with _loading:
            engines = _engines(tuple(languages))
        paper, found = skew.levelled(paper, found)
        quarters = orientation.quarter_turns(paper, found, engines)
        paper, found = paper.turned(quarters), found.turned(quarters)
        lines = ocr.read_page(paper, found, engines)
        codes = barcodes.read(paper, found)
    text = text_layer.operators(lines, paper.size[1])
    streams = leaf.compose(paper.size, paper.dpi, layers.encode(paper, found), text)
    excerpt = "\n".join(" ".join(word.text for word in line.words) for line in lines)[:MAX_EXCERPT]
    page = Page(folder, blank=found.blank, cleaned=True, excerpt=excerpt, barcodes=codes)
    return _store(page, streams, layers.preview(paper, found))


def keep_as_scanned(scan: Scan, folder: Path) -> Page:
    """The way out when `clean` fails, so it shares none of its image code."""
    with Image.open(scan.image) as raw:
        image = raw.transpose(Image.Transpose.ROTATE_180) if scan.turned else raw
        whole = leaf.compose(image.size, scan.dpi, [((0, 0, *image.size), leaf.jpeg(image, 85))])
        preview = image.reduce(max(1, round(scan.dpi / layers.PREVIEW_DPI)))
    return _store(Page(folder, blank=False, cleaned=False, excerpt="", barcodes=()), whole, preview)


@functools.cache
def _engines(languages: tuple[str, ...]) -> Engines:
    return Engines(languages, CORES)


def _store(page: Page, streams: leaf.Leaf, preview: Image.Image) -> Page:
    mark_unfinished(files.make_folder(page.folder))
    leaf.save(streams, page.folder)
    encoded = io.BytesIO()
    preview.save(encoded, "JPEG", quality=75)
    files.write(page.preview, encoded.getvalue())
    mark_finished(page)
    return page
