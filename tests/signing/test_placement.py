import pytest
from pikepdf import Dictionary, Name

from kiosk.signing.model import Box
from tests.signing import pdfs
from tests.signing.desk import assert_faithful
from tests.signing.pdfs import add_field, prose, rule, saved, text

pytestmark = pytest.mark.asyncio(loop_scope="module")


def contract():
    pdf = pdfs.new(text("Witness:", 72, 400) + text("Tenant:", 72, 210), text("Landlord:", 72, 110))
    add_field(pdf, "Unseen", (0, 0, 0, 0))
    add_field(pdf, "Hidden", (300, 600, 500, 650), F=2)
    add_field(pdf, "Surname", (300, 700, 500, 720), "/Tx")
    add_field(pdf, "Tenant[0]", (150, 200, 350, 250))
    return saved(add_field(pdf, "Landlord", (150, 100, 350, 150), page=1))


@pytest.mark.parametrize(
    ("field", "anchor", "expected"),
    [
        ("Landlord", "Witness", ("Landlord", 1)),
        ("landlord", None, ("Landlord", 1)),
        ("Tenant", "Landlord", ("Tenant[0]", 0)),
        ("Nobody", "Witness", ("Signature1", 0)),
        (None, "LANDLORD: ______", ("Landlord", 1)),
        ("Surname", "not in the text", ("Tenant[0]", 0)),
        ("Unseen", " ", ("Tenant[0]", 0)),
        (None, None, ("Tenant[0]", 0)),
    ],
)
async def test_the_order_of_preference(desk, field, anchor, expected):
    spot = (await desk.prepare(contract(), field, anchor)).document.spot
    assert (spot.field, spot.page) == expected


async def test_a_signed_field_is_passed_over(desk):
    first = await desk.sign(contract(), field="Tenant")
    assert (await desk.prepare(first.file.read_bytes(), "Tenant")).document.spot.field == "Landlord"


async def test_a_field_that_demands_another_kind_of_seal_is_passed_over(desk):
    demand = Dictionary(Type=Name.SV, SubFilter=[Name("/adbe.pkcs7.detached")], Ff=2)
    assert not (await desk.prepare(saved(pdfs.with_field(SV=demand)))).document.spot.field_exists


@pytest.mark.parametrize(
    "line", [text("Signature: " + "_" * 35, 72, 200), text("Signature:", 72, 200) + rule(130, 380, 198)]
)
async def test_ink_sits_on_the_line_after_its_label(desk, line):
    body = text(
        "Your signature below shows that you agree to all of the terms that are set out in this paper.", 45, 800
    )
    signed = await desk.sign(saved(pdfs.new(body + prose(786, 300) + line, prose(800, 50))), anchor="Signature")
    spot = signed.document.spot
    assert spot.page == 0 and 120 < spot.box.left < 145 and 636 < spot.box.bottom < 645
    assert_faithful(signed)


async def test_ink_sits_on_the_line_above_its_label(desk):
    signed = await desk.sign(saved(pdfs.new(rule(72, 300, 200) + text("Patient", 72, 186, 9))), anchor="Patient")
    box = signed.document.spot.box
    assert abs(box.left - 72) < 5 and 636 < box.bottom < 642
    assert_faithful(signed)


async def test_ink_keeps_between_close_lines_and_off_the_date(desk):
    lines = text("Name: " + "_" * 60, 72, 224) + text("Sign here: " + "_" * 22 + " Date: ________", 72, 200)
    signed = await desk.sign(saved(pdfs.new(prose(800, 230) + lines + prose(180, 30))), anchor="Sign here")
    box = signed.document.spot.box
    assert box.top > 618 and box.bottom < 645 and box.right < 285
    assert_faithful(signed)


async def test_a_text_field_beside_the_anchor_takes_one_signature(desk):
    form = add_field(pdfs.new(text("Signature:", 72, 200)), "Blank", (135, 196, 335, 220), "/Tx")
    first = await desk.sign(saved(form), anchor="Signature")
    assert first.document.spot.box == Box(135, 622, 200, 24)
    assert_faithful(first)
    assert_faithful(await desk.sign(first.file.read_bytes(), anchor="Signature"))


async def test_an_anchor_is_found_on_a_turned_page(desk):
    pdf = pdfs.new("0 1 -1 0 595 0 cm\n" + text("Signed:", 100, 100))
    pdf.pages[0].obj.Rotate = 90
    signed = await desk.sign(saved(pdf), anchor="Signed:")
    assert 138 < signed.document.spot.box.left < 155 and abs(signed.document.spot.box.bottom - 495) < 6
    assert_faithful(signed)


@pytest.mark.parametrize(
    "content",
    [prose(820, 500) + prose(390, 10), prose(820, 40), "0.85 g 0 0 595 842 re f 0 g " + prose(600, 10)],
    ids=["a gap in the middle", "only the margin", "grey paper"],
)
async def test_the_emptiest_area_of_the_last_page(desk, content):
    signed = await desk.sign(saved(pdfs.new("", content)))
    assert signed.document.spot.page == 1
    assert_faithful(signed)


async def test_an_empty_text_field_is_not_free_space(desk):
    box = (await desk.prepare(saved(add_field(pdfs.new(), "Notes", (0, 0, 595, 400), "/Tx")))).document.spot.box
    assert box.bottom < 442


async def test_a_label_inside_a_field_is_left_clear(desk):
    pdf = add_field(pdfs.new(text("Signature of the applicant", 304, 150, 8)), "Applicant", (300, 100, 500, 160))
    assert_faithful(await desk.sign(saved(pdf)))


async def test_a_printed_frame_does_not_shrink_a_field(desk):
    pdf = add_field(pdfs.new("300 100 200 60 re S"), "Applicant", (300, 100, 500, 160))
    assert (await desk.prepare(saved(pdf))).document.spot.box == Box(300, 682, 200, 60)


async def test_ink_grows_with_an_oversized_scan(desk):
    signed = await desk.sign(saved(pdfs.new("", size=(2480, 3508))))
    assert signed.document.spot.box.width > 800
    assert_faithful(signed, scale=0.5)


@pytest.mark.parametrize("size", [(595, 842), (40, 20), (200, 9000)])
async def test_a_page_without_room_is_still_signed_within_it(desk, size):
    grid = "".join(rule(0, size[0], y) for y in range(0, size[1], 5))
    box = (await desk.sign(saved(pdfs.new(grid, size=size)))).document.spot.box
    assert box.left >= 0 and box.top >= 0 and box.right <= size[0] + 1 and box.bottom <= size[1] + 1
