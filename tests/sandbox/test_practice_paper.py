import numpy as np
import zxingcpp

from kiosk.sandbox import paper
from kiosk.sandbox.drawing import A4


def test_the_invoices_code_can_be_read():
    assert [code.text for code in zxingcpp.read_barcodes(paper.invoice())] == [paper.INVOICE_CODE]


def test_the_form_has_blue_ink_and_a_red_stamp():
    pixels = np.asarray(paper.form().reduce(2), dtype=np.int16)
    blueness = pixels[..., 2] - pixels[..., 0]
    assert (blueness > 110).sum() > 1000
    assert (blueness < -80).sum() > 1000


def test_a_dense_page_is_the_same_every_time():
    image, text = paper.dense_page(1)
    assert (image, text) == paper.dense_page(1)
    assert image.size == A4
    assert len(text.split()) > 600


def test_named_pages_differ():
    assert paper.named_page("Alpha") != paper.named_page("Bravo")
