import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Dictionary, Name

from kiosk.signing.forms.answers import Problem, check, check_values
from kiosk.signing.forms.filling import fill
from kiosk.signing.forms.model import Entry
from kiosk.signing.forms.preview import is_long_form, page_with_answers
from tests.signing.forms import made
from tests.signing.forms.made import FRAMED, annotate, button, field, filled, new, normalise, parent, saved
from tests.trials.bench.long_forms import long_form


def one_field(**entries):
    pdf = new()
    field(pdf, "name", **entries)
    return saved(pdf)


def packet():
    pdf = new("", "")
    parent(pdf, "name", "Tx", [annotate(pdf, "Widget", (20, 270, 200, 290), page, MK=FRAMED, F=0) for page in (0, 1)])
    field(pdf, "notes", (20, 210, 200, 260), Ff=made.MULTILINE, V="Old", RV="<p>Old</p>")
    field(pdf, "code", (20, 180, 140, 200), Ff=made.COMB, MaxLen=6, MK=FRAMED)
    field(pdf, "fee", (20, 150, 140, 170), AA=made.scripts(F='AFNumber_Format(2, 0, 0, 0, "$", true);'))
    field(pdf, "state", (20, 120, 140, 140), "Ch", Ff=made.COMBO, Opt=[["OH", "Ohio"], ["UT", "Utah"]])
    field(pdf, "trees", (20, 80, 140, 110), "Ch", Ff=made.SEVERAL, Opt=["Ash", "Birch", "Cedar", "Elm"])
    field(pdf, "agree", (20, 50, 34, 64), "Btn")
    parent(pdf, "contact", "Btn", [button(pdf, "Post", 20, 20), button(pdf, "Email", 60, 20)], Ff=made.RADIO)
    field(pdf, "pin", (220, 20, 300, 40), Ff=made.PASSWORD)
    return made.normalised(saved(pdf))


VALUES = {
    "name": "Zoë Łąka",
    "notes": "Two (short) lines\nof \\ text",
    "code": "A1B2",
    "fee": "$1,200.50",
    "state": "Utah",
    "trees": ("Ash", "Elm"),
    "agree": True,
    "contact": "Email",
    "pin": "4711",
}


def test_values_are_real_values_and_are_drawn():
    content = filled(packet(), VALUES)
    assert {each.name: each.value for each in made.form_of(content).fields} == VALUES
    made.assert_drawn_alike(content)
    shown = made.text(content)
    assert shown.count("Zoë Łąka") == 2 and "Old" not in shown and "4711" not in shown
    assert all(each in shown for each in ("Two (short) lines\nof \\ text", "$1,200.50", "Utah", "Ash, Elm"))
    with made.opened(content) as pdf:
        stored = {str(each.T): each.V for each in pdf.Root.AcroForm.Fields}
        assert [stored[name] for name in ("fee", "state", "agree", "contact")] == [
            "1200.50",
            "UT",
            Name.Yes,
            Name.Email,
        ]
        assert normalise(pdf, signed=False) == []


def test_values_can_be_cleared():
    empty = {name: type(value)() for name, value in VALUES.items()}
    content = filled(filled(packet(), VALUES), empty)
    assert {each.name: each.value for each in made.form_of(content).fields} == empty
    assert "Zoë" not in made.text(content) and not made.marks(made.by_poppler(content))[460:570].any()


@pytest.mark.parametrize("name", ["Фёдор", "王小明", "김민준", "Nguyễn Thị", "สมชาย", "क्षितिज", "שרה", "محمد"])
def test_any_script_is_drawn_with_a_small_embedded_font(name):
    content = filled(one_field(), {"name": name})
    made.assert_drawn_alike(content)
    assert name.replace(" ", "") in made.text(content).replace(" ", "") and len(content) < 6000
    (font,) = made.run("pdffonts", "-", given=content).decode().splitlines()[3:] or [""]
    assert "yes yes yes" in font


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.text("Wi jgÉỆ王مก้ี\n", min_size=1, max_size=50),
    st.integers(20, 200),
    st.integers(6, 50),
    st.sampled_from([{}, {"Q": 2}, {"DA": "/TiBI 0 Tf"}, {"Ff": made.MULTILINE}]),
)
def test_text_that_is_accepted_is_never_cut(text, width, height, entries):
    content = one_field(rect=(50, 100, 50 + width, 100 + height), **entries)
    if isinstance(value := check(made.form_of(content).fields[0], text), Problem):
        assert value.code == "no_room"
        return
    with made.opened(filled(content, {"name": value})) as pdf:
        within = made.by_pdfium(saved(pdf))
        widget = pdf.pages[0].Annots[0]
        widget.Rect, widget.AP.N.BBox = [30, 80, 70 + width, 120 + height], [-20, -20, width + 20, height + 20]
        assert made.missing(made.by_pdfium(saved(pdf)), within, within=1) == 0


def test_a_field_that_is_too_low_takes_legible_text():
    content = filled(made.normalised(one_field(rect=(50, 100, 150, 104))), {"name": "Ann"})
    assert made.marks(made.by_poppler(content)).any(axis=1).sum() >= 6 * made.SCALE


def test_hidden_widgets_follow_the_value():
    pdf = new()
    parent(pdf, "name", "Tx", [annotate(pdf, "Widget"), annotate(pdf, "Widget", (50, 100, 70, 110), F=36)])
    buttons = [button(pdf, "A", 20, 20), button(pdf, "B", 60, 20)]
    buttons[0].F = 2
    parent(pdf, "pick", "Btn", buttons, Ff=made.RADIO)
    content = filled(saved(pdf), values := {"name": "Wolfeschlegelstein", "pick": True})
    assert {each.name: each.value for each in made.form_of(content).fields} == values
    assert "".join(made.text(made.normalised(content)).split()) == values["name"] * 2


def test_only_what_is_returned_changes():
    with made.opened(packet()) as pdf:
        before = {each.objgen: each.unparse(resolved=True) for each in pdf.objects if isinstance(each, Dictionary)}
        changed = {each.objgen for each in fill(pdf, [Entry("name", "Ann"), Entry("contact", "Post")])}
        assert {key for key, old in before.items() if pdf.get_object(key).unparse(resolved=True) != old} <= changed
        assert len(changed) == 6


def test_a_value_is_never_dropped():
    with made.opened(packet()) as pdf, pytest.raises(LookupError):
        fill(pdf, [Entry("other", "Ann")])


def test_a_colour_is_calibrated_where_the_output_intent_is_not_rgb():
    with made.opened(one_field(DA="/Helv 11 Tf 0 0 1 rg")) as pdf:
        pdf.Root.OutputIntents = [Dictionary(S=Name.GTS_PDFA1, DestOutputProfile=pdf.make_stream(b"", N=1))]
        fill(pdf, [Entry("name", "Ann")])
        assert pdf.pages[0].Annots[0].AP.N.Resources.ColorSpace.DefaultRGB[0] == Name.CalRGB


@pytest.mark.parametrize("page", [0, 1])
def test_the_preview_is_the_page_that_gets_sealed(tmp_path, page):
    with made.opened(packet()) as pdf:
        layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Off"))
        pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
        annotate(pdf, "Stamp", OC=layer, AP={"/N": made.appearance(pdf, "0 0 200 30 re f")})
        (file := tmp_path / "packet.pdf").write_bytes(content := saved(pdf))
    form = made.form_of(content)
    preview = page_with_answers(file, page, form.entries(check_values(form, VALUES), page))
    assert np.array_equal(made.by_pdfium(preview), made.by_pdfium(filled(content, VALUES), page))
    assert (b"(trees)" in preview) == (page == 0)


def test_a_long_forms_page_is_drawn_alone_as_it_is_in_the_whole_file(tmp_path):
    (file := tmp_path / "long.pdf").write_bytes(long_form(11, 50, "prefilled"))
    alone, whole = made.by_pdfium(page_with_answers(file, 7, ())), made.by_pdfium(file.read_bytes(), page=7)
    assert is_long_form(file) and (alone == whole).all()
