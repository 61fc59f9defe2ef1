"""Several marks and values in one sitting, and several people in turn."""

import json
import subprocess

import numpy as np
import pikepdf
import pytest
from pikepdf import Dictionary, Name

from kiosk.outcomes import Code, StepFailed
from kiosk.signing import description
from kiosk.signing.model import Typed
from tests.signing import pdfs
from tests.signing.desk import ink_in, is_ink, output, pixels
from tests.signing.pdfs import add_field, saved, text
from tests.signing.places.layouts import before
from tests.support.running import KIOSK

pytestmark = pytest.mark.asyncio(loop_scope="module")
PATIENT = {"places": ("consent", "payment"), "initials": "every_page"}


def add_buttons(pdf, name, y, *states):
    """A radio group, whose widgets are apart from their field."""
    kids = []
    for number, state in enumerate(states):
        on, off = (pdf.make_stream(each, Subtype=Name.Form, BBox=[0, 0, 14, 14]) for each in (b"2 2 10 10 re f", b""))
        rect = [200 + 60 * number, y, 214 + 60 * number, y + 14]
        appearance = pdf.make_indirect(Dictionary(N=Dictionary({state: on, "/Off": off})))
        kids.append(pdf.make_indirect(Dictionary(Subtype=Name.Widget, Rect=rect, F=4, AS=Name.Off, AP=appearance)))
    parent = pdf.make_indirect(Dictionary(FT=Name.Btn, Ff=1 << 15, T=name, Kids=kids))
    for kid in kids:
        kid.Parent = parent
        pdf.pages[0].Annots.append(kid)
    pdf.Root.AcroForm.Fields.append(parent)


def packet(**consent):
    second = text("Date", 380, 404) + before("Witness signature", 300, 190, 370) + before("Date", 300, 420, 520, x=385)
    pdf = pdfs.new(text("Intake"), second)
    for name, y, entries in [("name", 660, {"Ff": 2}), ("fee", 630, {"V": "900"}), ("remarks", 600, {})]:
        add_field(pdf, name, (200, y, 370, y + 22), "/Tx", **entries)
    add_buttons(pdf, "contact", 560, "/Post", "/Phone")
    add_buttons(pdf, "fit", 520, "/Yes", "/No")
    add_field(pdf, "consent", (170, 200, 380, 240), **consent)
    add_field(pdf, "payment", (170, 400, 370, 440), page=1)
    add_field(pdf, "day", (420, 400, 520, 420), "/Tx", page=1, TU="Date (DD.MM.YYYY)")
    return pdfs.with_kids(pdf, "doctor", {0: (170, 100, 380, 140), 1: (170, 100, 380, 140)})


def values(file):
    with pikepdf.open(file) as pdf:
        return {str(each.T): str(each.V) for each in pdf.Root.AcroForm.Fields if Name.Sig != each.FT and "/V" in each}


def tagged(pdf):
    """Each widget is also reached through the tags, whose elements have an only child."""
    root = pdf.Root.StructTreeRoot = pdf.make_indirect(Dictionary(K=[], ParentTree=Dictionary(Nums=[])))
    for number, widget in enumerate(each for page in pdf.pages for each in page.Annots):
        element = pdf.make_indirect(Dictionary(S=Name.Form, K=Dictionary(Type=Name.OBJR, Obj=widget)))
        root.K.append(pdf.make_indirect(Dictionary(S=Name.Div, K=element)))
        root.ParentTree.Nums.extend([number, element])
    return pdf


PACKETS = {
    "plain": saved(packet()),
    "tagged": saved(tagged(packet()), object_stream_mode=pikepdf.ObjectStreamMode.generate),
    "protected": saved(packet(), encryption=pikepdf.Encryption(owner="owner", R=4)),
    "with a lock of its own": saved(packet(Lock=Dictionary(Action=Name.Include, Fields=["name", "fee"]))),
}


@pytest.mark.parametrize("kind", PACKETS)
async def test_patient_witness_and_doctor_complete_a_packet(desk, kind):
    answers = {"name": "Zoë Łąka", "contact": "Phone"}
    patient = await desk.sign(PACKETS[kind], request=PATIENT, values=answers, from_agent=("name",))
    assert values(patient.file) == {"name": "Zoë Łąka", "contact": "/Phone", "fee": "900", "day": "06.05.2024"}
    line, doctor = [place for place in patient.document.places if place not in patient.selection.signatures][::-1]
    for place in (*patient.selection.signatures, *patient.selection.initials):
        assert ink_in(patient.file, place.page, place.box) > 100
    assert ink_in(patient.file, 1, line.box) == ink_in(patient.file, 1, line.date_lines[0].area.box) == 0

    witness = await desk.sign(patient, request={"anchor": "Witness"}, values={"fit": "No"}, signer_name="Bo")
    assert [field.name for field in witness.document.form.fields if not field.locked] == ["remarks", "fit"]
    assert witness.place.id == line.id and ink_in(witness.file, 1, line.box) > 100
    assert ink_in(witness.file, 1, line.date_lines[0].area.box) > 50 and values(witness.file)["fit"] == "/No"
    assert pixels(witness.file)[630, [414, 534]].max(axis=1).tolist() == [255, 0]

    last = await desk.sign(witness, values={"remarks": "Seen"}, signer_name="Dr Cy")
    assert all(ink_in(last.file, area.page, area.box) > 100 for area in doctor.areas) and len(doctor.areas) == 2
    assert last.file.read_bytes().startswith(witness.file.read_bytes())
    statuses = await desk.statuses(last.file)
    assert all(status.bottom_line and status.docmdp_ok for status in statuses)
    with pikepdf.open(last.file) as pdf:
        consent = next(each for each in pdf.Root.AcroForm.Fields if each.T == "consent")
        assert list(consent.V.Reference[0].TransformParams.Fields) == ["contact", "day", "fee", "name"]
    assert output("pdfsig", "-nocert", last.file).count(b"Signature is Valid") >= len(statuses) >= 4
    verdict = await desk.service.verify(last.file)
    first, second, third = (" ".join(each.split()) for each in verdict.describe().split("\n\n")[:3])
    assert verdict.ok and "Signature 1 of 3, in the fields 'consent', 'payment'" in first
    assert "Initialled pages 1, 2 Filled in 'contact' Filled by agent 'name' Dated by station 'day'" in first
    assert "'Bo'" in second and "Signed 'Witness signature' on page 2 Filled in 'fit'" in second
    assert "'Dr Cy'" in third and "Filled in 'remarks'" in third


async def test_a_signed_place_is_not_signed_again(desk):
    once = await desk.sign(PACKETS["plain"], request={"anchor": "Witness"})
    for request in ({"anchor": "Witness"}, {"places": (once.place.id,)}):
        with pytest.raises(StepFailed, match="signed already") as failure:
            await desk.prepare(once, **request)
        assert failure.value.code == Code.INVALID_ARGS and len(failure.value.facts["places"]) == 3


async def test_a_text_field_keeps_its_id_once_it_is_signed(desk):
    pdf = add_field(pdfs.new(""), "page.sign", (135, 196, 335, 220), "/Tx", TU="Signature")
    signed = await desk.sign(saved(pdf))
    assert (await desk.service.describe(signed.file, "doc_7"))["places_signed"] == [signed.place.detail()]
    with pytest.raises(StepFailed, match="is signed already"):
        await desk.prepare(signed, field="page.sign")


async def test_a_given_date_stays_and_a_date_in_three_boxes_is_filled(desk):
    given = await desk.sign(PACKETS["plain"], request={"field": "payment"}, values={"day": "01.02.2003"})
    assert values(given.file)["day"] == "01.02.2003"
    pdf = pdfs.with_field((100, 100, 300, 130))
    for part, left, length in [("Month", 320, 2), ("Day", 360, 2), ("Year", 400, 4)]:
        add_field(pdf, part, (left, 100, left + 36, 118), "/Tx", TU="Date signed", MaxLen=length)
    assert values((await desk.sign(saved(pdf))).file) == {"Month": "05", "Day": "06", "Year": "2024"}


@pytest.mark.parametrize(
    ("date", "written"),
    [
        ("Date \\(MM/DD/YYYY\\) ______________", "05/06/2024"),
        ("Date/Time: ______________", "2024-05-06"),
        ("Dated: ___/___/_____", "06May2024"),
        ("Fecha: ___/___/_____", "06052024"),
    ],
)
async def test_a_date_line_is_filled_in_a_way_that_cannot_be_misread(desk, date, written):
    signed = await desk.sign(saved(pdfs.new(text(f"Signature {'_' * 25} {date}", 72, 200))))
    stamps = output("pdftotext", "-raw", signed.file, "-").decode().replace("2024-05-06 07:08:09", "")
    assert written in "".join(stamps.split())


async def test_ink_and_date_run_along_print_that_is_sideways(desk):
    pdf = pdfs.new(text(f"Signature {'_' * 25} Date {'_' * 14}", 72, 200))
    upright = await desk.sign(saved(pdf))
    pdf.pages[0].obj.Rotate = 90
    sideways = await desk.sign(saved(pdf))
    assert ink_in(sideways.file, 0, sideways.place.box) > 100 < ink_in(upright.file, 0, upright.place.box)
    assert (is_ink(np.rot90(pixels(sideways.file))) != is_ink(pixels(upright.file))).sum() < 100


async def test_a_second_signer_initials_every_page_and_signs_in_a_text_field(desk):
    pdf = add_field(pdfs.new("", "", ""), "Sign", (135, 196, 335, 220), "/Tx", TU="Signature", MK=Dictionary(BG=[1]))
    add_field(pdf, "First", (135, 396, 335, 420))
    first = await desk.sign(saved(pdf), request={"field": "First", "initials": "every_page"})
    second = await desk.sign(first, Typed("B.C."), request={"initials": "every_page"})
    for place in (second.place, *second.selection.initials):
        assert ink_in(first.file, place.page, place.box) == 0 < ink_in(second.file, place.page, place.box)
    assert [status.bottom_line for status in await desk.statuses(second.file)] == [True, True]
    assert (await desk.prepare(second)).document.open_places == ()


async def test_a_value_for_a_field_in_two_places_is_drawn_once_in_a_file_signed_elsewhere(desk, stranger):
    form = saved(pdfs.with_kids(pdfs.new("", ""), "Name", {0: (72, 600, 300, 630), 1: (72, 600, 300, 630)}, "/Tx"))
    alone, after = [
        await desk.sign(content, values={"Name": "Ann Example"})
        for content in (form, await pdfs.signed_elsewhere(form, stranger))
    ]
    assert abs(pixels(alone.file) - pixels(after.file)).max() < 60 and pixels(after.file)[424:484].min() < 50
    assert [status.docmdp_ok for status in await desk.statuses(after.file)] == [True, True]


async def test_a_certified_form_can_be_filled_in(desk, stranger):
    certified = await pdfs.signed_elsewhere(PACKETS["plain"], stranger, certify=True)
    signed = await desk.sign(certified, request={"field": "consent"}, values={"name": "Ann", "fit": "Yes"})
    assert (await desk.service.verify(signed.file)).ok and pixels(signed.file)[630, 414].max() == 0
    assert output("pdfsig", "-nocert", signed.file).count(b"Signature is Valid") == 2
    with pytest.raises(StepFailed, match="certified"):
        await desk.prepare(certified, initials="every_page")


async def test_answers_can_be_kept_without_a_seal(desk):
    once = await desk.sign(PACKETS["plain"])
    left = await desk.prepare(once)
    await desk.service.write_unsigned(
        left.document, left.document.form.entries({"name": "Bo", "fit": "Yes"}), left.file
    )
    assert left.file.read_bytes().startswith(once.file.read_bytes()) and values(left.file)["name"] == "Bo"
    assert pixels(left.file)[630, 414].max() == 0 and not (await desk.service.verify(left.file)).ok


async def test_evidence_that_outgrows_one_string_is_still_read(desk):
    signed = await desk.sign(PACKETS["plain"], consent="é" * 6000)
    assert (await desk.service.verify(signed.file)).signatures[0].evidence == signed.evidence


async def test_describe_lists_what_is_left_and_the_command_prints_the_same(desk, tmp_path):
    signed = await desk.sign(PACKETS["plain"], request={"field": "consent"}, values={"contact": "Post"})
    detail = await desk.service.describe(signed.file, "doc_7")
    assert [place["id"] for place in detail["places"]] == ["doctor", "payment", "page2-x192-y542"]
    assert detail["pages"] == 2 and [place["id"] for place in detail["places_signed"]] == ["consent"]
    fields = {field.pop("name"): field for field in detail["fields"]}
    assert list(fields) == ["name", "remarks", "fit", "day"] and fields["day"]["dated_on_signing"]
    assert fields["name"] == {"label": "name", "type": "text", "page": 1, "required": True, "filled": False}
    assert fields["fit"]["choices"] == ["Yes", "No"]
    printed = subprocess.run([KIOSK, "describe", signed.file], capture_output=True, check=True).stdout
    assert json.loads(printed) == await desk.service.describe(signed.file, "doc_7")
    missing = subprocess.run([KIOSK, "describe", tmp_path / "none.pdf"], capture_output=True, text=True)
    assert missing.returncode == 1 and "cannot be read" in missing.stderr


@pytest.mark.parametrize("count", [0, 300, 5000])
async def test_a_long_detail_is_cut_and_says_by_how_much(count):
    names = [f"名前 {number}" for number in range(count)]
    detail = {"pages": 3, "fields": names, "values": dict.fromkeys(names, "x" * 40), "places": ["one"]}
    cut = description.within_limit(detail)
    assert len(json.dumps(cut)) <= description.MAX_DETAIL_BYTES and cut["places"] == ["one"]
    assert cut["fields"] == names[: count - cut.get("fields_left_out", 0)]
    assert len(cut["values"]) + cut.get("values_left_out", 0) == count
