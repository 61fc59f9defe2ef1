import io
import random

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageFilter

from kiosk.signing import lettering
from kiosk.signing.geometry import Box
from kiosk.signing.places import labels
from kiosk.signing.places.model import DateField
from tests.signing import pdfs
from tests.signing.pdfs import add_field, prose, rule, saved, text
from tests.signing.places.layouts import LABELS, NO_PLACES, PLACES, any_script, before, over

BODY = prose(780, 400)


def corners(place, height=842):
    boxes = [place.box, *(line.area.box for line in place.date_lines)]
    return [edge for box in boxes for edge in (box.left, height - box.bottom)]


def assert_found(document, expected, within=6):
    assert [place.label for place in document.places] == [label for label, *_ in expected]
    for place, (_, *wanted) in zip(document.places, expected, strict=True):
        assert corners(place) == pytest.approx(wanted, abs=within)
        assert place.box.height >= 11 and place.box.width >= 100


def scanned(content, degrees=0.6):
    picture = pypdfium2.PdfDocument(saved(pdfs.new(content)))[0].render(200 / 72, grayscale=True).to_pil()
    picture = picture.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.7))
    noisy = np.asarray(picture) * 0.82 + 30 + np.random.default_rng(1).normal(0, 3, picture.size[::-1])
    Image.fromarray(noisy.clip(0, 255).astype("uint8")).save(output := io.BytesIO(), "PDF", resolution=200)
    return output.getvalue()


def in_any_script(content):
    pdf = pdfs.new(content)
    pdf.pages[0].obj.Resources = lettering.resources()
    return pdf


@pytest.mark.parametrize("layout", PLACES)
def test_each_place_is_found_with_its_date(read, layout):
    content, expected = PLACES[layout]
    assert_found(read(BODY + content), expected)


@pytest.mark.parametrize("layout", NO_PLACES)
def test_what_only_looks_like_a_place_is_none(read, layout):
    assert read(BODY + NO_PLACES[layout]).places == ()


@pytest.mark.parametrize("layout", ["underscores", "dots", "two columns", "label in its box"])
def test_places_are_found_on_a_scan(read, layout):
    content, expected = PLACES[layout]
    document = read(scanned(BODY + content))
    assert [labels.kind_of(place.label) for place in document.places] == ["signature"] * len(expected)
    for place, (_, *wanted) in zip(document.places, expected, strict=True):
        assert corners(place) == pytest.approx(wanted, abs=9)


def test_a_scan_with_a_fax_header_as_text_is_still_read(read):
    with pikepdf.open(io.BytesIO(scanned(PLACES["underscores"][0]))) as pdf:
        header = pdfs.new(prose(830, 810))
        pdf.pages[0].add_overlay(header.pages[0])
        assert len(read(pdf).places) == 1


def test_places_with_the_same_label_are_told_apart_by_the_text_above(read):
    choices = [
        text(f"I {word} to it.", 72, y + 70) + text("I have read this.", 72, y + 50) + before("Signature", y)
        for word, y in [("consent", 600), ("object", 450)]
    ]
    assert [place.detail()["context"] for place in read("".join(choices)).places] == [
        "I consent to it.",
        "I object to it.",
    ]


def turned(content, degrees):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        pdf.pages[0].obj.Rotate = degrees
        return saved(pdf)


@pytest.mark.parametrize(
    ("degrees", "body"), [(180, prose(470, 430)), (180, ""), (90, ""), (270, BODY)], ids=["full", "bare", "90", "270"]
)
def test_a_scan_that_is_turned_is_read_upright(read, degrees, body):
    document = read(turned(scanned(body + before("Patient signature", 380)), degrees))
    (place,) = document.places
    frame = place.areas[0].frame
    assert (frame.left, 842 - frame.bottom) == pytest.approx((200, 380), abs=9) and not document.pages_not_searched


def test_a_scan_that_is_illegible_every_way_up_is_counted_as_not_searched(read):
    mirrored = "-1 0 0 1 595 0 cm " + prose(470, 430) + before("Patient signature", 400)
    assert read(scanned(mirrored)).pages_not_searched == 1


@pytest.mark.parametrize("degrees", [90, 180, 270])
@pytest.mark.parametrize("layout", ["underscores", "two columns", "label in its box"])
def test_places_are_found_in_print_that_is_turned(read, layout, degrees):
    content = saved(pdfs.new(BODY + PLACES[layout][0]))
    upright, sideways = (read(turned(content, each)).places for each in (0, degrees))
    assert [each.detail() for each in sideways] == [each.detail() for each in upright] != []
    x, y = upright[0].box.middle
    assert sideways[0].box.middle == pytest.approx(
        {90: (842 - y, x), 180: (595 - x, 842 - y), 270: (y, 595 - x)}[degrees]
    )


@pytest.mark.parametrize("grey", [0.95, 0.9, 0.8])
def test_a_pale_box_without_a_border_is_found_on_a_scan(read, grey):
    content = BODY + text("Signature:", 72, 215) + f"{grey} g 140 200 240 40 re f 0 g "
    (place,) = read(scanned(content)).places
    assert corners(place) == pytest.approx([142, 200], abs=6) and place.box.width > 220


@pytest.mark.parametrize(
    "blanks", ["__/__/__", "___/___/_____", "____ / ____ / ________", "________/________/________"]
)
def test_a_date_in_three_blanks_is_found_on_a_scan(read, blanks):
    content = BODY + text(f"Signature {'_' * 25}   Date {blanks}", 72, 200)
    printed, scan = (read(each).places[0] for each in (content.replace(" / ", "/"), scanned(content)))
    assert [line.pattern for line in scan.date_lines] == ["dd", "mmm", "yyyy"]
    assert corners(scan) == pytest.approx(corners(printed), abs=14)


def test_one_chinese_character_can_tell_places_apart(read):
    choices = [
        f"本人已阅读并理解上述全部风险与说明并经过充分考虑后{word}接受此次手术治疗" for word in ("同意", "不同意")
    ]
    lines = (any_script(each, 72, y + 50) + before("Signature", y) for each, y in zip(choices, (600, 450), strict=True))
    assert [place.context for place in read("".join(lines)).places] == choices


def test_a_blank_before_a_sentence_takes_initials(read):
    lines = text("______ \\(initial\\) I accept the policy.", 72, 230) + text(
        "______ Initial here if you agree to it.", 72, 200
    )
    assert [(place.kind, place.box.right < 113) for place in read(lines).places] == [("initials", True)] * 2


def test_scans_that_cannot_be_read_are_counted(read, monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    document = read(scanned(PLACES["underscores"][0]))
    assert (document.places, document.pages_not_searched) == ((), 1)


@pytest.mark.parametrize("label", LABELS)
def test_labels_in_other_languages(read, label):
    document = read(in_any_script(any_script(label, 72, 188) + rule(72, 320, 200)))
    assert_found(document, [(label, 72, 200)])


def test_an_arabic_label_has_its_line_on_its_left(read):
    content = (
        any_script("توقيع المريض:", 460, 202)
        + rule(250, 455, 200)
        + any_script("التاريخ:", 200, 202)
        + rule(72, 195, 200)
    )
    (place,) = read(in_any_script(content)).places
    assert place.box.right == pytest.approx(455, abs=4) and place.date_lines[0].area.box.right == pytest.approx(
        195, abs=4
    )


def test_a_layout_is_found_wherever_it_stands(read):
    chance = random.Random(11)
    for content, expected in chance.sample(list(PLACES.values()), 8):
        x, y = chance.uniform(-25, 25), chance.uniform(-100, 400)
        moved = [(label, *np.add(at, [x, y] * (len(at) // 2))) for label, *at in expected]
        assert_found(read(f"1 0 0 1 {x:f} {y:f} cm {content}"), moved)


def test_a_turned_page_and_a_user_unit_are_measured_as_displayed(read):
    content, expected = PLACES["label under"]
    turned = pdfs.new("0 1 -1 0 842 0 cm\n" + content, size=(842, 595))
    turned.pages[0].obj.Rotate = 90
    shrunk = pdfs.new("0.1 0 0 0.1 0 0 cm\n" + content, size=(59.5, 84.2))
    shrunk.pages[0].obj.UserUnit = 10
    for pdf in (turned, shrunk):
        assert_found(read(pdf), expected)


def test_fields_come_in_reading_order_with_their_labels_and_unseen_ones_are_left_out(read):
    pdf = pdfs.new(
        text("Tenant:", 72, 210) + text("I CONSENT to receive blood.", 72, 460), over("Signature", 72, 300, 100)
    )
    add_field(pdf, "Landlord", (72, 100, 300, 140), page=1, TU="The owner")
    add_field(pdf, "Unseen", (0, 0, 0, 0))
    add_field(pdf, "Hidden", (300, 600, 500, 650), F=2)
    add_field(pdf, "Agent", (360, 205, 550, 250))
    add_field(pdf, "Tenant[0]", (150, 200, 350, 250))
    add_field(pdf, "Yes", (150, 400, 350, 440))
    add_field(pdf, "patient_initials", (500, 30, 550, 50))
    assert [place.detail() for place in read(pdf).places] == [
        {"id": "Yes", "page": 1, "label": "I CONSENT to receive blood."},
        {"id": "Tenant[0]", "page": 1, "label": "Tenant"},
        {"id": "Agent", "page": 1, "label": "Agent"},
        {"id": "patient_initials", "page": 1, "label": "patient_initials", "kind": "initials"},
        {"id": "Landlord", "page": 2, "label": "The owner"},
    ]


def test_a_field_with_several_widgets_is_one_place(read):
    (place,) = read(pdfs.with_kids(pdfs.new("", ""), "Both", {1: (72, 100, 300, 140), 0: (72, 200, 300, 240)})).places
    assert (place.id, place.page, [area.page for area in place.areas]) == ("Both", 0, [0, 1])


def test_a_text_field_that_is_labelled_for_a_signature_is_a_place_and_no_longer_a_field(read):
    pdf = pdfs.new(text("Signature:", 72, 200) + text("Date:", 360, 200) + text("Date of birth:", 72, 170))
    for name, rect in [
        ("Text1", (135, 196, 335, 220)),
        ("Text2", (395, 196, 500, 216)),
        ("Text3", (150, 166, 300, 186)),
    ]:
        add_field(pdf, name, rect, "/Tx")
    document = read(pdf)
    assert [(place.id, place.box, place.date_fields) for place in document.places] == [
        ("Text1", Box(135, 622, 200, 24), (DateField("Text2"),))
    ]
    assert [field.name for field in document.form.fields] == ["Text2", "Text3"]


def test_a_date_that_is_not_the_day_of_signing_is_left_alone(read):
    for label in ("Date of birth", "Start date", "Geburtsdatum", "Date de naissance"):
        (place,) = read(before("Signature", 200, 130, 300) + before(label, 200, 440, 540, x=320)).places
        assert not place.date_lines


def test_a_label_inside_a_field_is_left_clear_and_its_frame_is_not(read):
    labelled = add_field(pdfs.new(text("Signature of the applicant", 304, 150, 8)), "A", (300, 100, 500, 160))
    framed = add_field(pdfs.new("300 100 200 60 re S"), "A", (300, 100, 500, 160))
    assert read(labelled).places[0].box.top > 692 and read(framed).places[0].box == Box(300, 682, 200, 60)


def test_clear_paper_avoids_empty_fields_and_grows_with_an_oversized_page(read):
    assert read(add_field(pdfs.new(), "Notes", (0, 0, 595, 400), "/Tx")).clear_paper.box.bottom < 442
    assert read(pdfs.new("", size=(2480, 3508))).clear_paper.box.width > 800


@pytest.mark.parametrize("size", [(595, 842), (40, 20), (200, 9000)])
def test_a_page_without_room_still_has_clear_paper_within_it(read, size):
    grid = "".join(rule(0, size[0], y) for y in range(0, size[1], 5))
    box = read(pdfs.new(grid, size=size)).clear_paper.box
    assert box.left >= 0 and box.top >= 0 and box.right <= size[0] + 1 and box.bottom <= size[1] + 1


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Date and signature", "signature"),
        ("Ort, Datum, Unterschrift", "signature"),
        ("Name/Signature", "signature"),
        ("Data i podpis", "signature"),
        ("Signed", "signature"),
        ("Please sign here", "signature"),
        ("Signature of parent or guardian if the patient is a minor", "signature"),
        ("(Ký, ghi rõ họ tên)", "signature"),
        ("ﺗﻮﻗﻴﻊ", "signature"),
        ("Initial here", "initials"),
        ("Paraphe", "initials"),
        ("Date of parent/guardian signature", None),
        ("Fecha de la firma", None),
        ("Datum der Unterschrift", None),
        ("تاريخ التوقيع", None),
        ("签名日期", None),
        ("Signed this", None),
        ("No copy without a signature", None),
        ("Designated doctor", None),
    ],
)
def test_what_a_label_asks_for(label, kind):
    assert labels.kind_of(label) == kind
