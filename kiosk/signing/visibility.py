"""Checks by drawing that ink at a place will be seen, on a screen and in print."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium

from kiosk.signing.geometry import Box
from kiosk.signing.incremental import Update
from kiosk.signing.marking import Marker
from kiosk.signing.model import PreparedDocument
from kiosk.signing.places.model import Place

_PROBE = (255, 0, 255)
_TOLERANCE, _LEAST_SEEN = 90, 0.6
_PIXELS = 40


def hidden_places(update: Update, document: PreparedDocument, places: Sequence[Place], folder: Path) -> list[Place]:
    """Fills each place with a colour, in the way that its ink would go in, and looks for that colour."""
    with tempfile.NamedTemporaryFile(dir=folder) as probe:
        marker = Marker(update, signed_before=document.signed_before, certified=document.certified)
        if "/AcroForm" in update.pdf.Root:  # PDFium then loads the fields of the pages that it draws, and not all
            update.drop_form_entry("/Fields")
        colour = " ".join(f"{part / 255:g}" for part in _PROBE)
        for number, place in enumerate(places):
            ink = [(area, f"{colour} rg 0 0 {area.frame.width:f} {area.frame.height:f} re f") for area in place.areas]
            for area, content in ink if place.is_signature_field else ():
                marker.draw(area, content)
            if marker.needs_new_field or not place.is_signature_field:
                marker.add_field(f"Probe{number}", None, [] if place.is_signature_field else ink)
        update.write(probe)  # type: ignore[arg-type]
        probe.flush()
        with closing(pdfium.PdfDocument(probe.name)) as pdf:
            pdf.init_forms()
            by_page = groupby(sorted(places, key=lambda each: each.page), lambda each: each.page)
            sizes = document.shown.pages
            return [each for index, group in by_page for each in _hidden(pdf, index, list(group), sizes[index][0])]


def _hidden(pdf: "pdfium.PdfDocument", index: int, places: list[Place], width: float) -> list[Place]:
    with closing(pdf[index]) as page:
        hidden = [place for place in places if not _is_seen(page, place.box, width)]
        visible = page.get_bbox()  # flattening would forget boxes that are inherited or that overhang
        page.set_mediabox(*visible)
        page.set_cropbox(*visible)
        page.flatten(pdfium.raw.FLAT_PRINT)  # which leaves only the annotations that are printed
    with closing(pdf[index]) as printed:
        return [place for place in places if place in hidden or not _is_seen(printed, place.box, width)]


def _is_seen(page: "pdfium.PdfPage", box: Box, true_width: float) -> bool:
    width, height = page.get_size()
    box = box.scaled(width / true_width)  # PDFium ignores UserUnit
    margins = [max(each, 0) for each in (box.left, height - box.bottom, width - box.right, box.top)]
    picture = page.render(_PIXELS / min(box.width, box.height), crop=margins, rev_byteorder=True).to_numpy()
    return bool((np.abs(picture[..., :3] - np.array(_PROBE)).max(axis=2) < _TOLERANCE).mean() >= _LEAST_SEEN)
