from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.pages.matching import text_found
from kiosk.pages.model import Barcode, Identity, Page


def is_found(expected, text="", **facts):
    return text_found([expected], [Page(Path()), Page(Path(), text=text, **facts)])[expected]


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("insurance card", "Your INSURANCE\nCard, please"),
        ("xqz88410273", "Member ID XQZ 8841 0273 Group 7"),
        ("62.50", "Total RM62.50."),
        ("insurance", "your insur-\nance card"),
        ("Smith-Jones", "Ann Smith-\nJones"),
        ("O'Neill", "Mr O’Neill"),
        ("STRASSE 5", "Straße 5"),
        ("Jose\u0301", "José"),
        ("Lee", "NameLee"),
        ("保险卡", "请携带您的保险卡到前台"),
        ("12", "112 and 12"),
        ("8841 0273", "Member 8841\n0273"),
        ("ab - 10442", "Ref.AB-10442, not AB-10442-07"),
        ("AB-10442", "Ref:AB-10442 - 7 items"),
        ("AB-10442", "编号AB-10442号"),
        ("10442", "Invoice AB-10442."),
        ("500", "500mg/day"),
        ("62.50", "2x62.50SR"),
        ("31/12/2027", "Valid 01/01/2027-31/12/2027"),
        ("2027-01-30", "2027-01-30T14:00"),
        ("covid", "COVID-19"),
        ("Einwilligung", "Patienten-Einwilligung"),
        ("insurance card", "Your Insurance Card—please"),
        *(("62.50", text) for text in ("Total - 62.50", "Total-62.50", "Total....62.50", "50.00-62.50", "62.50-70.00")),
        *(("-£25.84", text) for text in ("Discount -£25.84", "Discount \u2212 £25.84")),
        ("0.80-", "Discount 0.80-"),
        (".75", "Unit .75"),
        ("75", "No.75"),
        ("500", "Rs. 500/-"),
        ("31.12.2027", "Valid 01.01.2027 -31.12.2027"),
        ("17:00", "Open 9:00 -17:00"),
    ],
)
def test_found(expected, text):
    assert is_found(expected, text)


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("D1234567", "D1234568"),
        ("D123456", "D1234567"),
        ("40017", "4OO17"),
        ("250.00", "1,250.00"),
        ("12", "12.50"),
        ("1250", "12.50"),
        *(
            ("25.84", text)
            for text in ("-25.84", "11 \u221225.84", "Due:-£25.84", "€-25.84", "(-25.84)", "25.84-\nTax")
        ),
        ("£25.84", "Discount -£25.84"),
        ("17.25", "Refund.......-17.25"),
        ("75", "-.75"),
        ("18 °C", "down to -18 °C"),
        *(("5 mg", text) for text in (".5 mg", "Take .5 mg", "<.5 mg")),
        ("75", "$.75"),
        ("250.00", "CHF 1’250.00"),
        ("CHF 1", "CHF 1'250.00"),
        ("Ann", "Joanna"),
        ("Ann Lee", "Ann Leeds"),
        ("1234", "Bandage 12\n34 swabs"),
        *(("AB-10442", f"AB-10442{more}") for more in ("-07", "\u201307", "-\n07", "/2", "_b", "A", "-R2", ".B", ":1")),
        *(("AB-10442", f"{more}AB-10442") for more in ("07-", "XY-", "7", "2027/", "X-\n")),
        *(("10442", text) for text in ("10442-07", "10442a", "10442-XY", "2027/10442", "A1-10442", "7F10442")),
        ("2027-01", "2027-01-30"),
        ("30", "14:30"),
        ("Ann Smith", "Ann Smith-Jones"),
        ("Marie Example", "ANNE-MARIE EXAMPLE"),
        ("a.c", "abc"),
        (" ", "anything"),
    ],
)
def test_not_found(expected, text):
    assert not is_found(expected, text)


def test_barcodes_and_zones_are_searched_field_by_field():
    licence = Barcode("PDF417", "@<LF><RS><CR>ANSI 636000100001DL00310030DLDAQD1234567<LF>DAISPRINGFIELD<CR>")
    assert is_found("a-2291", barcodes=(Barcode("Code128", "A-2291"),))
    assert is_found("A-2291", barcodes=(Barcode("QRCode", "https://shop.example/v2/A-2291/view"),))
    assert is_found("D1234567", barcodes=(licence,)) and is_found("Springfield", barcodes=(licence,))
    holder = Identity("passport", "EXAMPLE", "ANN MARIE", "K40827193", None, None)
    assert all(is_found(text, identity=holder) for text in ("K40827193", "Ann Marie Example", "example ann"))


@given(st.lists(st.text("abcÉß019-", min_size=1).filter(lambda word: word.strip("-")), min_size=1), st.data())
def test_any_run_of_words_is_found_in_any_case_and_spacing(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    expected = data.draw(st.sampled_from(["", "  ", "\u00a0"])).join(words[start : start + 3]).upper()
    assert is_found(expected, " ".join(words))


@given(st.from_regex(r"[A-Z]{1,3}-?[0-9]{2,6}", fullmatch=True), st.from_regex(r"[-/_]?[A-Z0-9]{1,3}", fullmatch=True))
def test_no_reference_is_found_in_a_longer_one(reference, more):
    assert is_found(reference, f"See {reference}.")
    assert not is_found(reference, f"See {reference}{more} and {more[::-1]}{reference}.")
