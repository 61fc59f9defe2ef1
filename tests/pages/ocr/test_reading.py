"""Pages read by Tesseract alone."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageDraw

from kiosk.outcomes import SettingsError
from kiosk.pages.model import Barcode
from kiosk.pages.ocr.reading import read_page
from kiosk.pages.ocr.words import read_words
from tests.pages import drawn
from tests.pages.drawn import PROSE, blank, dots, letter, painted, stroked, written
from tests.pages.ocr.printed import RECEIPT, grey, read, receipt, with_barcode

SHEET = (148, 110)


@pytest.mark.parametrize("level", [175, 210])
def test_faded_print_is_read_beside_black(level):
    page = written(blank(SHEET), PROSE[0], (15, 25))
    assert read(written(page, PROSE[1], (15, 32), (level,) * 3)).text.splitlines() == PROSE[:2]


def test_labels_are_read_without_their_lines():
    page = written(blank(SHEET), f"Patient signature {'_' * 24}   Date {'_' * 10}", (10, 30))
    stroked(written(page, "Read both pages", (10, 50)), (10, 54.7, 42, 54.7))
    assert read(page).text == "Patient signature Date\nRead both pages"


@pytest.mark.parametrize(("ground", "bottom"), [((20, 40, 90), 78), ((140, 140, 140), 78), ((150, 150, 150), 105)])
def test_white_print_is_read_on_a_banner_or_a_panel(ground, bottom):
    page = written(painted(letter(SHEET), (15, 70, 130, bottom), ground), "Important notice", (17, 70.5), "white", 14)
    assert read(page).text.splitlines() == [*PROSE, "Important notice"]


def test_a_large_heading_and_a_lone_page_number_are_read():
    page = written(written(letter(SHEET), "INVOICE", (15, 0), points=44), "47", (72, 98))
    assert read(page).text.splitlines() == ["INVOICE", *PROSE, "47"]


@pytest.mark.parametrize("width", [80, 148], ids=["till roll", "sheet"])
def test_prices_are_read_with_their_rows(width):
    assert read(receipt(width)).text.splitlines() == RECEIPT


def test_a_wide_decimal_point_does_not_split_an_amount():
    page = written(receipt(), "Change   17. 60", (5, 40), points=9)
    assert read(page).text.splitlines()[-1] == "Change 17.60"


def test_columns_of_prose_are_read_one_after_the_other():
    page = written(blank((150, 110)), "A heading that spans both of the columns", (30, 10), points=13)
    for row in range(4):
        written(page, PROSE[row], (6, 22 + 4 * row), points=8)
        written(page, PROSE[3 - row], (77, 22 + 4 * row), points=8)
    assert read(page).text.splitlines()[1:] == PROSE + PROSE[::-1]


def test_lines_that_touch_are_read_apart():
    page = blank(SHEET)
    for row, text in enumerate(PROSE * 3):
        written(page, text, (8, 5 + 3.1 * row), points=10)
    printed = Counter(" ".join(PROSE * 3).split())
    assert (Counter(read(page).text.split()) & printed).total() > 0.7 * printed.total()


def test_large_print_takes_in_none_of_the_small_lines_beside_it():
    name, lines = "NORTHSIDE CLINIC", ["Mill Road", "Open daily", "Free parking"]
    page = written(blank((200, 60)), name, (5, 14), points=44)
    right = 5 + drawn.font(44).getlength(name) / 300 * 25.4
    for row, text in enumerate(lines):
        written(page, text, (right + 1, 18.5 + 3.8 * row), points=8)
    text = read(page).text
    assert [line for line in [name, *lines] if line not in text] == []


def test_the_words_beside_tick_boxes_are_read():
    page = written(blank(SHEET), "Do you smoke?", (10, 30))
    for left, text in ((60, "Yes"), (85, "No")):
        ImageDraw.Draw(written(page, text, (left + 5, 30))).rectangle(
            dots(left, 31, left + 3.6, 34.6), None, "black", 3
        )
    assert read(page).text == "Do you smoke? Yes No"


def test_dotted_leaders_are_left_out():
    page = written(written(blank(SHEET), f"Refund {'.' * 60} -17.25", (10, 30)), "And so on... to the end", (10, 40))
    assert read(page).text.splitlines() == ["Refund -17.25", "And so on... to the end"]


def test_short_cells_of_a_table_are_kept():
    rows = [["Dressing", "11", "SD"], ["Credit note", "-1", "0"], ["Thyroid test", "1,171.11", "mU/L"]]
    page = blank(SHEET)
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            written(page, cell, (10 + 45 * column, 30 + 7 * row), points=9)
    assert read(page).text.splitlines() == [" ".join(cells) for cells in rows]


def test_signs_that_stand_alone_are_kept():
    text = "Salt & pepper - 20 % off = $ 12.50"
    assert read(written(blank(SHEET), text, (15, 25))).text == text


def test_lines_are_followed_where_the_paper_lay_crooked():
    page = letter(SHEET).rotate(2, drawn.Image.Resampling.BICUBIC, fillcolor=drawn.PAPER)
    assert read(page).text.splitlines() == PROSE


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_page_is_turned_upright(quarters):
    reading = read(letter(SHEET).rotate(90 * quarters, expand=True))
    assert (reading.quarter_turns, reading.text.splitlines()) == (quarters, PROSE)


def test_a_sideways_note_does_not_turn_the_page():
    page = letter(SHEET)
    page.paste(written(blank((90, 10)), "Received with thanks on Monday", (2, 2)).rotate(90, expand=True), dots(2, 10))
    assert read(page).quarter_turns == 0


def test_the_lid_behind_a_card_s_corners_is_no_text():
    card = blank(drawn.CARD, (120, 120, 120))
    ImageDraw.Draw(card).rounded_rectangle((0, 0, *card.size), 38, drawn.PAPER)
    assert read(written(card, "Member number 40017", (8, 20)), is_card=True).text == "Member number 40017"


@pytest.mark.parametrize("ink", [25, 185], ids=["black", "grey"])
def test_barcodes_are_read_from_the_top_down(ink):
    page, codes = letter(), [("QRCode", "case 17"), ("Code128", "A-2291"), ("DataMatrix", "x7"), ("PDF417", "licence")]
    for row, code in enumerate(codes):
        with_barcode(page, *code, (30, 70 + 33 * row), 6, ink)
    reading = read(page)
    assert reading.barcodes == tuple(Barcode(*code) for code in codes)
    assert reading.text.splitlines() == PROSE


@settings(max_examples=25)
@given(st.integers(1, 300), st.integers(1, 300), st.integers(1, 30), st.sampled_from([75, 300, 600]))
def test_any_picture_can_be_read(width, height, grain, dpi):
    noise = np.random.default_rng(width).integers(0, 256, (height, width), np.uint8)
    picture = noise.repeat(grain, 0)[:height].repeat(grain, 1)[:, :width].copy()
    reading = read_page(picture, dpi, ["eng"], is_card=True)
    assert reading.identity is None and all(line.words for line in reading.lines)


def test_words_come_with_their_places():
    strip = grey(written(blank((120, 12)), f"Patient signature {'_' * 30}", (10, 3)))
    patient, signature = read_words(strip, 300, ["eng"])
    rows, columns = np.nonzero(strip[:, : signature.box[0] - 5] < 128)
    assert (patient.text, signature.text) == ("Patient", "signature")
    assert patient.box[:3] == pytest.approx((columns.min(), rows.min(), columns.max()), abs=12)


def test_words_cannot_be_read_in_a_language_that_is_missing():
    with pytest.raises(SettingsError, match="tesseract-ocr-xyz"):
        read_words(grey(blank((20, 10))), 300, ["xyz"])
