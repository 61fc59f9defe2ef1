"""The inside of the press's process: the three calls that it answers."""

import io
import os
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from kiosk import files
from kiosk.pages import leaf
from kiosk.pages.model import Page, Scan, mark_finished, mark_unfinished
from kiosk.pages.pdfa import bind

__all__ = ["bind", "clean", "keep_as_scanned"]

CONCURRENT = True
_PREVIEW_DPI = 150

os.nice(10)  # the scanner and the screen come first


def clean(scan: Scan, folder: Path, languages: Sequence[str]) -> Page:
    return keep_as_scanned(scan, folder)


def keep_as_scanned(scan: Scan, folder: Path) -> Page:
    """The way out when `clean` fails, so it shares none of its image code."""
    with Image.open(scan.image) as raw:
        image = raw.transpose(Image.Transpose.ROTATE_180) if scan.turned else raw
        whole = leaf.compose(image.size, scan.dpi, [((0, 0, *image.size), leaf.jpeg(image, 85))])
        preview = image.reduce(max(1, round(scan.dpi / _PREVIEW_DPI)))
    return _store(Page(folder, blank=False, cleaned=False, excerpt="", barcodes=()), whole, preview)


def _store(page: Page, streams: leaf.Leaf, preview: Image.Image) -> Page:
    mark_unfinished(files.make_folder(page.folder))
    leaf.save(streams, page.folder)
    encoded = io.BytesIO()
    preview.save(encoded, "JPEG", quality=75)
    files.write(page.preview, encoded.getvalue())
    mark_finished(page)
    return page
