import textwrap
from dataclasses import replace

import pytest

from kiosk.sandbox.documents.packet import write_packet
from kiosk.signing import shaping
from kiosk.signing.appearances.painter import Painter
from kiosk.signing.forms import layout
from kiosk.signing.forms.model import Entry, TextArea
from kiosk.signing.reflow.page_text import paragraphs
from tests.signing.forms import made
from tests.signing.forms.made import annotate, field, new, words

FIRST = "The clinic keeps your records for ten years and shows them to nobody but those who treat you here."
SECOND = "You may ask for a copy of them at any time, and you may have any mistake in them put right."
THIRD = "Fees are due within thirty days of each visit, unless your insurer has agreed to pay them in full."


def block(text, x, y, letters):
    return "".join(words(line, x, y - 12 * row) for row, line in enumerate(textwrap.wrap(text, letters)))


@pytest.fixture
def read(tmp_path):
    def read(pdf, *entries):
        pdf.save(tmp_path / "page.pdf")
        return paragraphs(tmp_path / "page.pdf", 0, entries)

    return read


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_columns_are_read_in_turn_whatever_the_order_in_the_file(read, turn):
    columns = [(THIRD, 210, 240), (FIRST, 210, 180), (SECOND, 20, 180), (FIRST, 20, 240)]
    content = "".join(block(text, x, y, 36) for text, x, y in columns)
    pdf = new(block(SECOND, 20, 120, 80) + content + words("Terms of care at the Example Clinic", 20, 270, 18))
    pdf.pages[0].obj.Rotate = turn
    found = read(pdf)
    assert [each.text for each in found[1:]] == [FIRST, SECOND, THIRD, FIRST, SECOND]
    assert [each.heading for each in found] == [True] + [False] * 5


def test_a_table_is_read_along_its_rows(read):
    rows = [("Examination", "$40"), ("X-ray of the hand", "$90"), ("Dressing", "$15")]
    pdf = new(
        "".join(words(item, 20, 250 - 12 * at) + words(fee, 300, 250 - 12 * at) for at, (item, fee) in enumerate(rows))
    )
    assert [each.text for each in read(pdf)] == [" ".join(row) for row in rows]


def test_a_word_that_is_broken_over_two_lines_is_whole(read):
    assert [each.text for each in read(new(words("I agree to the treat-", 20, 250) + words("ment.", 20, 238)))] == [
        "I agree to the treatment."
    ]


def test_values_ticks_and_amendments_stand_where_they_are_on_the_page(read):
    pdf = new(
        words("I, ______________________ agree.", 20, 250) + words("Send news", 40, 220) + words("Pay 900 now", 20, 190)
    )
    field(pdf, "name", (30, 247, 150, 261))
    field(pdf, "news", (20, 218, 32, 230), "Btn")
    annotate(pdf, "StrikeOut", (39, 187, 58, 199))
    annotate(pdf, "FreeText", (100, 186, 200, 200), Contents="(100)")
    found = read(made.opened(made.normalised(made.saved(pdf))), Entry("name", "Ann Lee"), Entry("news", True))
    assert [each.text for each in found] == ["I, Ann Lee agree.", "☒ Send news", "Pay 900 now (100)"]
    assert [found[2].text[start:end] for start, end in found[2].struck_out] == ["900"]


def test_the_ligature_of_lam_and_alef_is_read_in_that_order(read):
    pdf = new("BT /Arabic 12 Tf 50 250 Td (dcba) Tj ET")
    letters = {"a": "ا", "b": "لأ", "c": "م", "d": "ر"}
    pairs = " ".join(f"<{ord(code):02x}> <{text.encode('utf-16-be').hex()}>" for code, text in letters.items())
    font = pdf.pages[0].obj.Resources.Font.Arabic = pdf.pages[0].obj.Resources.Font.Helv
    font.ToUnicode = pdf.make_stream(f"4 beginbfchar {pairs} endbfchar".encode())
    assert [each.text for each in read(pdf)] == ["الأمر"]


@pytest.mark.parametrize("text", ["אני מסכים לטיפול הזה ומבין את כל הסיכונים", "我同意接受这项治疗并且了解全部风险"])
def test_other_scripts_keep_their_order_and_spacing(read, text):
    pdf, area = new(), TextArea(130, 100, size=12, multiline=True)
    with Painter(pdf) as painter:
        content = painter.text(layout.fitted(text, area), area, 50, 250, alignment=" " in text)
        pdf.pages[0].obj.Resources = painter.stream(content, (0, 0, 1, 1)).Resources
    pdf.pages[0].obj.Contents.write(content.encode())
    assert [each.text for each in read(pdf)] == [text]


@pytest.mark.parametrize("turn", [0, 90])
def test_arabic_that_is_set_glyph_by_glyph_as_chromium_does_is_not_backwards(read, turn):
    pdf, area = new(), TextArea(130, 20, size=12)
    fitted = layout.fitted("توقيع", area)
    with Painter(pdf) as painter:
        content, x = "", 50
        for cluster in fitted.lines[0]:
            glyph = painter.text(replace(fitted, lines=[[cluster]]), area, x, 250)
            content += f"/Span <</ActualText <FEFF{ord(cluster.text):04x}>>> BDC {glyph} EMC "
            x += shaping.width_of([cluster]) * fitted.size
        pdf.pages[0].obj.Resources = painter.stream(content, (0, 0, 1, 1)).Resources
    pdf.pages[0].obj.Contents.write(f"/ReversedChars BMC {content} EMC".encode())
    pdf.pages[0].obj.Rotate = turn
    assert [each.text for each in read(pdf)] == ["توقيع"]


def test_a_page_without_text_has_no_paragraphs(read):
    assert read(new()) == ()


def test_each_label_of_the_demos_packet_is_followed_by_its_own_answer(tmp_path):
    write_packet(file := tmp_path / "packet.pdf")
    entries = [Entry("birth_date", "03/02/1961"), Entry("postcode", "AB1 2CD"), Entry("contact_by", "Email")]
    first, last = ("|".join(each.text for each in paragraphs(file, page, entries)) for page in (0, 3))
    assert "|Date of birth (dd/mm/yyyy) * 03/02/1961|Phone number ____|" in first
    assert "|Town ____|Postcode AB1 2CD|How should we contact you? *|☐ Phone|☒ Email|☐ Post|" in first
    assert "|Signature of patient ____|Date ____|" in last


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize(("right", "up"), [(0, 20), (0, -10), (-45, 4)], ids=["above", "below", "left"])
def test_labels_side_by_side_keep_their_answers(read, right, up, turn):
    places = {"Home town": (70, 230), "Work town": (260, 230), "Born in": (70, 190), "Wed in": (260, 190)}
    pdf = new("".join(words(label, x + right, y + up, 8) for label, (x, y) in places.items()))
    for label, (x, y) in places.items():
        field(pdf, label, (x, y, x + 120, y + 16))
    pdf.pages[0].obj.Rotate = turn
    found = read(pdf, Entry("Work town", "Leeds"), Entry("Born in", "York"))
    assert [each.text for each in found] == ["Home town ____", "Work town Leeds", "Born in York", "Wed in ____"]


def test_labels_of_two_lines_and_answers_in_two_boxes_stay_whole(read):
    pdf = new(block("Month and year", 20, 262, 10) + block("Place of birth", 200, 262, 10))
    for name, left, right in (("month", 20, 70), ("year", 80, 130), ("place", 200, 300)):
        field(pdf, name, (left, 228, right, 244))
    found = read(pdf, Entry("month", "05"), Entry("year", "1961"), Entry("place", "York"))
    assert [each.text for each in found] == ["Month and year 05 1961", "Place of birth York"]


@pytest.mark.parametrize(("right", "up"), [(16, 2), (-22, 2), (0, 16), (0, -11)])
def test_a_tick_box_is_read_with_its_own_label(read, right, up):
    pdf = new(words("Yes", 100 + right, 220 + up) + words("Not", 140 + right, 220 + up))
    field(pdf, "yes", (100, 220, 112, 232), "Btn")
    field(pdf, "no", (140, 220, 152, 232), "Btn")
    found = read(made.opened(made.normalised(made.saved(pdf))), Entry("yes", True))
    assert [each.text for each in found] == ["☒ Yes", "☐ Not"]


def test_a_cell_of_a_table_is_read_with_its_heading(read):
    pdf = new(words("Drug", 20, 250) + words("Dose", 150, 250))
    for at, (x, y) in enumerate([(20, 228), (150, 228), (20, 208), (150, 208)]):
        field(pdf, f"cell{at}", (x, y, x + 120, y + 16))
    found = read(pdf, Entry("cell0", "Iron"), Entry("cell3", "5 mg"))
    assert [each.text for each in found] == ["Drug Iron", "Dose ____", "Drug ____", "Dose 5 mg"]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Signature: ______________ Date: ________", ["Signature: ____", "Date: ____"]),
        ("Signature:.................... Date:............", ["Signature: ____", "Date: ____"]),
        ("I, __________ of __________ agree.", ["I, ____ of ____ agree."]),
        ("Fees .................... 3", ["Fees 3"]),
    ],
)
def test_blanks_are_kept(read, printed, expected):
    assert [each.text for each in read(new(words(printed, 20, 250)))] == expected


def test_labels_of_drawn_lines_are_apart(read):
    pdf = new(words("Signature:", 20, 250) + words("Date:", 250, 250))
    assert [each.text for each in read(pdf)] == ["Signature:", "Date:"]


@pytest.mark.parametrize("up", [23, -9], ids=["above", "below"])
def test_a_label_between_two_close_fields_goes_to_the_right_one(read, up):
    places = {"Town": 240, "Street": 208, "County": 176}
    pdf = new("".join(words(label, 20, y + up, 8) for label, y in places.items()))
    for label, y in places.items():
        field(pdf, label, (20, y, 140, y + 16))
    found = read(pdf, *(Entry(label, label.lower()) for label in places))
    assert [each.text for each in found] == ["Town town", "Street street", "County county"]


def test_questions_side_by_side_keep_their_tick_boxes(read):
    boxes = {"Yes": (20, 230), "No": (80, 230), "Often": (200, 230), "Never": (200, 214)}
    labels = "".join(words(label, x + 16, y + 2) for label, (x, y) in boxes.items())
    pdf = new(words("Do you smoke?", 20, 250) + words("Do you drink?", 200, 250) + labels)
    for label, (x, y) in boxes.items():
        field(pdf, label, (x, y, x + 12, y + 12), "Btn")
    found = [each.text for each in read(made.opened(made.normalised(made.saved(pdf))), Entry("No", True))]
    assert found == ["Do you smoke?", "☐ Yes", "☒ No", "Do you drink?", "☐ Often", "☐ Never"]
