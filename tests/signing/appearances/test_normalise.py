import subprocess

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from kiosk.signing.inspection import inspect
from kiosk.signing.pdf_objects import all_fields, full_name
from kiosk.signing.refusal import Refusal
from tests.signing.forms import made
from tests.signing.forms.made import (
    FRAMED,
    annotate,
    appearance,
    complete_for_display,
    field,
    new,
    normalise,
    normalised,
    saved,
    words,
)

BOX = (50, 200, 64, 214)
OPTIONS = ["Ash", "Birch", "Cedar"]
QUADS = [50, 230, 250, 230, 50, 200, 250, 200]
CORNERS = [55, 205, 150, 228, 245, 205]
FIELDS = {
    "coloured text in a frame": {"V": "Alice Example", "DA": "/Helv 12 Tf 1 0 0 rg", "MK": FRAMED},
    "centred": {"V": "Alice", "Q": 1},
    "on the right": {"V": "Alice", "Q": 2},
    "several lines": {"V": "One\rTwo", "Ff": made.MULTILINE, "rect": (50, 170, 250, 230)},
    "comb": {"V": "123456", "Ff": made.COMB, "MaxLen": 6, "MK": FRAMED},
    "turned": {"V": "Alice", "MK": {"/R": 90}, "rect": (50, 100, 70, 250)},
    "empty, dashed frame": {"MK": {"/BC": [0, 0, 1]}, "BS": {"/S": Name.D, "/W": 2}},
    "drop-down": {"kind": "Ch", "Ff": made.COMBO, "Opt": [["b", "Birch"]], "V": "b"},
    "list": {"kind": "Ch", "Ff": made.SEVERAL, "Opt": OPTIONS, "V": ["Ash", "Cedar"], "rect": (50, 170, 250, 230)},
    "tick": {"kind": "Btn", "V": Name.Yes, "AS": Name.Yes, "MK": FRAMED, "rect": BOX},
    "radio button": {"kind": "Btn", "Ff": made.RADIO, "V": Name.A, "AS": Name.A, "MK": {"/CA": "l"}, "rect": BOX},
    "push button": {"kind": "Btn", "Ff": made.PUSH, "MK": FRAMED | {"/CA": "Send"}},
}
COMMENTS = {
    "StrikeOut": {"QuadPoints": QUADS, "C": [1, 0, 0]},
    "Underline": {"QuadPoints": QUADS},
    "Squiggly": {"QuadPoints": QUADS},
    "Highlight": {"QuadPoints": [50, 212, 250, 212, 50, 200, 250, 200], "C": [1, 1, 0]},
    "Line": {"L": [60, 205, 240, 225], "LE": [Name.Circle, Name.ClosedArrow], "IC": [0, 1, 0]},
    "Polygon": {"Vertices": CORNERS, "C": [0, 0, 1], "IC": [0, 1, 1]},
    "PolyLine": {"Vertices": CORNERS, "C": [0]},
    "Ink": {"InkList": [CORNERS], "BS": {"/W": 3}, "C": [0]},
    "Square": {"C": [1, 0, 0], "CA": 0.5},
    "Circle": {"C": [0, 0, 0, 1]},
    "FreeText": {"Contents": "Fee waived", "DA": "/Helv 12 Tf 0 0 1 rg"},
    "Link": {"Border": [0, 0, 8], "C": [0]},
}


def with_field(**entries):
    pdf = new()
    field(pdf, "fee", **entries)
    pdf.Root.AcroForm.NeedAppearances = True
    return pdf


def with_comment(kind, **entries):
    pdf = new()
    annotate(pdf, kind, **entries)
    return pdf


@pytest.mark.parametrize("kind", FIELDS | COMMENTS)
def test_both_readers_draw_what_poppler_drew_before(kind):
    original = saved(with_field(**FIELDS[kind]) if kind in FIELDS else with_comment(kind, **COMMENTS[kind]))
    before, after = made.by_poppler(original), made.assert_drawn_alike(normalised(original))
    assert made.missing(before, after, within=9) < 10


@pytest.mark.parametrize("kind", ["Stamp", "Text", "Caret", "Redact", "FileAttachment"])
def test_signs_that_each_reader_draws_its_own_way_become_one(kind):
    made.assert_drawn_alike(normalised(saved(with_comment(kind, Name=Name.NotApproved, FS="a.txt"))))


@pytest.mark.parametrize("kind", ["StrikeOut", "Highlight"])
def test_marked_text_needs_only_a_rectangle(kind):
    made.assert_drawn_alike(normalised(saved(with_comment(kind, C=[1, 0, 0]))))


def test_a_comment_over_a_field_is_drawn_alike():
    pdf = with_field(V="900 dollars", MK=FRAMED)
    annotate(pdf, "Square", (40, 190, 260, 240), IC=[1], C=[0])
    made.assert_drawn_alike(normalised(saved(pdf)))


@pytest.mark.parametrize(("rule", "shows"), [(None, False), ("AnyOn", False), ("AllOff", True)])
def test_fields_and_comments_go_off_with_their_layer(rule, shows):
    pdf = new(words("Terms", 50, 270))
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Draft"))
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    owner = pdf.make_indirect(Dictionary(Type=Name.OCMD, OCGs=[layer], P=Name(f"/{rule}"))) if rule else layer
    field(pdf, "fee", V="900", OC=owner)
    annotate(pdf, "Square", (50, 100, 250, 130), C=[0], OC=owner)
    made.assert_drawn_alike(content := normalised(saved(pdf)))
    assert bool(made.form_of(content).fields) == shows


def test_a_box_with_one_drawing_keeps_it_when_ticked():
    pdf = new()
    field(pdf, "agree", BOX, "Btn", AP={"/N": appearance(pdf, "1 1 12 12 re S", (14, 14))})
    content = normalised(saved(pdf))
    empty, ticked = map(made.assert_drawn_alike, (content, made.filled(content, {"agree": True})))
    assert made.missing(empty, ticked) == 0 < made.missing(ticked, empty)


def test_a_highlight_in_pdf_a_1_has_no_transparency_and_hides_nothing():
    pdf = new(words("Terms", 60, 210))
    with pdf.open_metadata() as metadata:
        metadata["pdfaid:part"] = "1"
    plain = made.by_poppler(saved(pdf))
    highlight = annotate(pdf, "Highlight", C=[1, 0, 0])
    normalise(pdf, signed=False)
    assert str(highlight.AP.N.Resources.ExtGState.Blend.BM) == "/Normal"
    made.assert_drawn_alike(saved(pdf))
    assert (made.by_poppler(saved(pdf)) == plain)[150:190, 110:200].all()


@pytest.mark.parametrize(
    ("entries", "shown"),
    [
        ({"V": "\uf0b7 Ash\u2060\U000e0001"}, "•Ash"),
        ({"V": "4", "DA": "/ZaDb 12 Tf 0 g"}, "✔"),
    ],
    ids=["pasted from Word", "dingbat"],
)
def test_symbols_are_drawn_as_what_they_mean(entries, shown):
    assert "".join(made.text(normalised(saved(with_field(**entries)))).split()) == shown


@pytest.mark.parametrize(
    ("left_to_reader", "entries"),
    [(False, {"V": pikepdf.String("Zoë".encode())}), (True, {"V": "Zoë", "RV": "<p><b>Zoë</b></p>"})],
    ids=["UTF-8", "rich text"],
)
def test_a_drawing_that_is_better_than_the_stations_stays(left_to_reader, entries):
    pdf = new()
    drawing = appearance(pdf, words(r"Zo\353", 2, 8))
    widget = field(pdf, "name", AP={"/N": drawing}, **entries)
    pdf.Root.AcroForm.NeedAppearances = left_to_reader
    normalise(pdf, signed=False)
    assert widget.AP.N.objgen == drawing.objgen


def test_colours_and_a_lists_choices_are_kept():
    text, listed = (
        made.by_pdfium(normalised(saved(with_field(**FIELDS[kind])))) for kind in (next(iter(FIELDS)), "list")
    )
    assert ((text[..., 0] > 200) & (text[..., 1] < 60)).sum() > 200
    assert [tuple(listed[y, 450]) != (255, 255, 255) for y in (152, 177, 202)] == [True, False, True]


@pytest.mark.parametrize("left_to_reader", [True, False])
@pytest.mark.parametrize("old", [words("OLD 100", 2, 9), "BT /Helv 9 Tf [(OLD)-250(100)] TJ ET", "/Tx BMC EMC"])
def test_an_old_value_gives_way_and_its_frame_stays(left_to_reader, old):
    pdf = new()
    field(pdf, "fee", V="NEW 900", AP={"/N": appearance(pdf, f"1 1 198 28 re S {old}")})
    pdf.Root.AcroForm.NeedAppearances = left_to_reader
    content = normalised(saved(pdf))
    assert made.text(content).split() == ["NEW", "900"]
    assert made.marks(made.assert_drawn_alike(content))[142, 110:490].all()


def test_empty_fields_show_nothing_in_either_reader_even_once_they_have_a_value():
    pdf = new()
    field(pdf, "pick", (50, 100, 250, 130), "Ch", Ff=made.COMBO, Opt=OPTIONS)
    field(pdf, "tick", BOX, "Btn")
    twice = made.parent(pdf, "twice", "Tx", [annotate(pdf, "Widget", (50, y, 250, y + 20)) for y in (20, 50)])
    normalise(pdf, signed=False)
    twice.V = "A later signer's value, which comes with a drawing of its own"
    assert not made.marks(made.by_pdfium(saved(pdf))).any() and not made.marks(made.by_poppler(saved(pdf))).any()


def test_a_sound_file_is_left_alone():
    pdf = new()
    field(pdf, "empty")
    field(pdf, "kerned", V="Way", AP={"/N": appearance(pdf, "BT /Helv 9 Tf [(W)40<6179>] TJ ET")})
    amount = made.scripts(F='AFNumber_Format(2, 0, 0, 0, "$", true);')
    field(pdf, "amount", V="1200", AA=amount, AP={"/N": appearance(pdf, words("$1,200.00", 2, 9))})
    made.parent(pdf, "pick", "Btn", [made.button(pdf, "A", 9, 9), made.button(pdf, "B", 29, 9)], Ff=made.RADIO)
    annotate(pdf, "Link", F=0)
    assert normalise(pdf, signed=False) == []


@pytest.mark.parametrize("holder", ["V", "AS"])
def test_a_tick_that_only_the_value_or_the_state_has_is_in_both(holder):
    pdf = new()
    kids = [made.button(pdf, "A", 9, 9), made.button(pdf, "B", 29, 9)]
    group = made.parent(pdf, "pick", "Btn", kids, Ff=made.RADIO, V=Name.Off)
    (group if holder == "V" else kids[1])[f"/{holder}"] = Name.B
    assert normalise(pdf, signed=False)
    assert [Name.B, Name.Off, Name.B] == [group.V, kids[0].AS, kids[1].AS]


def with_print_only_content():
    pdf = new(f"/OC /Layer BDC {words('Copy', 50, 50)} EMC")
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Paper", Usage={"/Print": {"/PrintState": Name.ON}}))
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    pdf.pages[0].obj.Resources.Properties = Dictionary(Layer=layer)
    field(pdf, "fee", V="Nine", F=36)
    field(pdf, "hidden", V="Secret", F=6, rect=(50, 20, 250, 40))
    annotate(pdf, "FreeText", (50, 100, 250, 130), Contents="Waived", F=36)
    return pdf


def test_print_only_content_is_shown_but_not_asked_for():
    content = normalised(saved(with_print_only_content()))
    made.assert_drawn_alike(content)
    assert sorted(made.text(content).split()) == ["Copy", "Nine", "Waived"]
    assert not made.form_of(content).fields


def test_what_is_on_the_screen_prints():
    pdf = with_field(V="Nine", F=0)
    annotate(pdf, "FreeText", (50, 100, 250, 130), Contents="Waived", F=0)
    printed = made.run("pdftocairo", "-pdf", "-", "-", given=normalised(saved(pdf)))
    assert sorted(made.text(printed).split()) == ["Nine", "Waived"]


def test_a_signed_file_is_completed_for_display_alone():
    pdf = with_print_only_content()
    assert normalise(pdf, signed=True) == [] and not made.marks(made.by_pdfium(saved(pdf))).any()
    assert complete_for_display(pdf) and not complete_for_display(pdf)
    assert sorted(made.text(saved(pdf)).split()) == ["Copy", "Nine", "Waived"]


def with_damaged_page():
    pdf = new("", "")
    pdf.pages[1].obj.Contents.write(b"x\x9c\xff not what was packed", filter=Name.FlateDecode)
    return pdf


@pytest.mark.parametrize(
    ("pdf", "cause"),
    [
        (lambda: with_field(V="Far too much. " * 500), "'fee' holds more text"),
        (lambda: with_field(V="\U0002a6d0"), "fonts"),
        (lambda: with_comment("FreeText", Contents="Far too much. " * 500), "comment on page 1"),
        (lambda: with_comment("Movie"), "film"),
        (with_damaged_page, "page 2 is damaged"),
    ],
)
def test_what_cannot_be_shown_truly_is_refused(pdf, cause):
    with pytest.raises(Refusal, match=cause):
        normalise(pdf(), signed=False)


def test_forms_joined_by_pdfunite_keep_every_value(tmp_path):
    for number, value in enumerate(("One", "Two")):
        pdf = with_field(V=value)
        kids = [made.button(pdf, "A", 9, 9), made.button(pdf, "B", 29, 9)]
        made.parent(pdf, "pick", "Btn", kids, Ff=made.RADIO, V=Name.B)
        kids[1].AS = Name.B
        pdf.save(tmp_path / f"{number}.pdf")
    subprocess.run(["pdfunite", "0.pdf", "1.pdf", "joined.pdf"], cwd=tmp_path, check=True)
    content = normalised((tmp_path / "joined.pdf").read_bytes())
    made.assert_drawn_alike(content)
    values = {each.name: each.value for each in made.form_of(content).fields if each.filled}
    assert values.pop("fee") == "One" and values.pop("fee_2") == "Two" and list(values.values()) == ["B", "B"]
    with made.opened(content) as pdf:
        assert normalise(pdf, signed=False) == []


@pytest.mark.filterwarnings("ignore:This document has")
@pytest.mark.parametrize(
    ("buttons", "sizes"),
    [
        ([("Yes", 9, 90), ("No", 59, 90), ("Yes", 9, 60), ("No", 59, 60)], [2, 2]),
        ([("Yes", 9, 90), ("No", 59, 90), ("Male", 9, 60), ("Female", 59, 60)], [2, 2]),
        ([("0", 9, 90), ("1", 59, 90), ("2", 9, 60), ("3", 99, 60)], [4]),
        ([("A", 9, 90), ("B", 9, 70), ("C", 9, 50), ("D", 9, 30)], [4]),
        ([("Yes", 9, 90), ("No", 39, 90), ("Male", 200, 90), ("Female", 239, 90)], [1, 1, 1, 1]),
        ([("Yes", 9, 90), ("Yes", 9, 70)], [1, 1]),
    ],
)
def test_buttons_that_lost_their_field_are_grouped_where_that_is_clear(buttons, sizes):
    pdf = new()
    for each in buttons:
        made.button(pdf, *each)
    assert [len(each.widgets) for each in made.form_of(normalised(saved(pdf))).fields] == sizes


@pytest.mark.filterwarnings("ignore:This document has")
def test_a_broken_tree_is_rebuilt():
    pdf = new("", "")
    for page in (0, 1):
        field(pdf, "name", page=page)
        field(pdf, "sign", kind="Sig", page=page)
        field(pdf, "Text1", page=page, TU=f"Question {page}")
    field(pdf, "name.first", V="Ann")
    pdf.pages[0].obj.Annots.append(Dictionary(Subtype=Name.Widget, FT=Name.Tx, T="loose", Rect=[0, 0, 50, 20]))
    del pdf.Root.AcroForm
    with made.opened(normalised(saved(pdf))) as repaired:
        assert normalise(repaired, signed=False) == []
        names = sorted(full_name(each) for each in all_fields(repaired) if "/T" in each and "/FT" in each)
    assert names == ["Text1", "Text1_2", "loose", "name.first", "name_2", "sign", "sign_2"]


def test_too_many_fields_are_refused():
    pdf = new()
    pdf.pages[0].obj.Annots = pikepdf.Object.parse(
        b"[%s]" % b"".join(b"<</Subtype/Widget/T(%d)>>" % at for at in range(10_001))
    )
    with pytest.raises(Refusal, match="10,000"):
        inspect(pdf)


def signed_with(value, drawn, **entries):
    pdf = new()
    field(pdf, "fee", V=value, AP={"/N": appearance(pdf, drawn and words(drawn, 2, 9))}, **entries)
    return pdf


def signed_with_buttons(value, *states):
    pdf = new()
    kids = [made.button(pdf, name, x, 9) for name, x in (("A", 9), ("B", 40))]
    for kid, state in zip(kids, states, strict=True):
        kid.AS = Name(f"/{state}")
    made.parent(pdf, "fee", "Btn", kids, Ff=made.RADIO, V=Name(f"/{value}"))
    return pdf


MONEY = made.scripts(F='AFNumber_Format(2, 0, 0, 0, "$", true);')


@pytest.mark.parametrize(
    "pdf",
    [
        lambda: signed_with("1000", "100"),
        lambda: signed_with("900", "$100.00", AA=MONEY),
        lambda: signed_with("b", "Apples", kind="Ch", Ff=made.COMBO, Opt=[["a", "Apples"], ["b", "Beans"]]),
        lambda: signed_with_buttons("A", "Off", "B"),
        lambda: signed_with_buttons("A", "Off", "Off"),
        lambda: signed_with_buttons("Off", "A", "Off"),
    ],
)
def test_a_signed_file_that_shows_another_value_than_it_holds_is_refused(pdf):
    with pytest.raises(Refusal, match="'fee' showing another value"):
        complete_for_display(pdf())


@pytest.mark.parametrize(
    "pdf",
    [
        lambda: signed_with("900", "900"),
        lambda: signed_with("1900", "1900.00", AA=MONEY),
        lambda: signed_with("secret", "oooooo", Ff=made.PASSWORD),
        lambda: signed_with("b", "b", kind="Ch", Ff=made.COMBO, Opt=[["b", "Beans"]]),
        lambda: signed_with_buttons("A", "A", "Off"),
    ],
)
def test_a_signed_value_that_is_only_written_in_another_way_is_shown_as_drawn(pdf):
    assert not complete_for_display(pdf())


@pytest.mark.parametrize("drawn", ["", "No known"])
def test_a_signed_value_that_is_drawn_in_part_is_shown_whole(drawn):
    pdf = signed_with("No known allergy", drawn, Ff=made.MULTILINE)
    assert complete_for_display(pdf) and made.text(saved(pdf)).split() == ["No", "known", "allergy"]
