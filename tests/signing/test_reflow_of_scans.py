"""The reading view of pages that are pictures."""

import io

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image

from kiosk.signing.reflow.page_text import paragraphs
from tests.signing.forms.made import new, saved, words
from tests.signing.forms.test_reflow import FIRST, SECOND, THIRD, block


def picture_of(content):
    return pypdfium2.PdfDocument(saved(new(content)))[0].render(250 / 72, grayscale=True).to_pil()


def as_pdf(picture, file):
    picture.save(file, "PDF", resolution=250)
    return file


@pytest.mark.parametrize("degrees", [0, 2.5, 88, 181])
def test_a_scan_is_read_in_order_however_it_lay(tmp_path, degrees):
    picture = picture_of(block(FIRST, 20, 250, 70) + block(SECOND, 20, 200, 70))
    picture = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    found = paragraphs(as_pdf(picture, tmp_path / "scan.pdf"), 0)
    assert [(each.text, each.by_ocr) for each in found] == [(FIRST, True), (SECOND, True)]


def test_a_picture_of_nothing_legible_has_no_text(tmp_path):
    specks = np.random.default_rng(1).random((120, 160)) > 0.1
    assert paragraphs(as_pdf(Image.fromarray(specks).convert("L").resize((960, 720)), tmp_path / "scan.pdf"), 0) == ()


@pytest.mark.parametrize(("scanned", "typed", "by_ocr"), [(FIRST, "Received", True), ("", FIRST, False)])
def test_a_stamp_does_not_hide_a_scan_and_a_picture_does_not_replace_a_text(tmp_path, scanned, typed, by_ocr):
    pdf = new(block(typed, 20, 100, 70))
    with pikepdf.open(as_pdf(picture_of(block(scanned, 20, 250, 70)), io.BytesIO())) as scan:
        pdf.pages[0].add_underlay(scan.pages[0])
        pdf.save(tmp_path / "both.pdf")
    found = paragraphs(tmp_path / "both.pdf", 0)
    assert (found[0].text, found[0].by_ocr) == (FIRST, by_ocr)


def test_a_speck_in_the_margin_and_a_number_in_the_gutter_do_not_join_two_columns(tmp_path):
    columns = block(FIRST, 20, 240, 36) + block(THIRD, 200, 240, 36)
    new(columns + words("1", 390, 228) + words("Page 134 of 200", 150, 196)).save(tmp_path / "page.pdf")
    assert paragraphs(tmp_path / "page.pdf", 0)[0].text == FIRST
