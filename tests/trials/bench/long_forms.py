"""Very long forms of several shapes. None has tooltips unless its name says so."""

import pikepdf
from pikepdf import Dictionary

from tests.signing.forms import made


def _mixed(pdf, name, number, rect, page, **entries):
    choice = {"kind": "Ch", "Opt": pikepdf.Array(["Yes", "No"])} if number % 5 == 4 else {}
    return made.field(pdf, name, rect, page=page, **choice, **entries)


def _with_tooltip(pdf, name, number, rect, page):
    _mixed(pdf, name, number, rect, page, TU=f"Your answer to {name}")


def _nested(pdf, name, number, rect, page):
    """Six parents deep, as forms from LiveCycle are."""
    widget = made.annotate(pdf, "Widget", rect, page, T=name, FT=pikepdf.Name.Tx)
    siblings, parent = pdf.Root.AcroForm.Fields, None
    for part in ("form", f"part{page // 10}", f"page{page}", "body", f"block{number // 10}", f"row{number // 2}"):
        if not len(siblings) or part != siblings[-1].T:
            siblings.append(pdf.make_indirect(Dictionary(T=part, Kids=[], **{"Parent": parent} if parent else {})))
        parent = siblings[-1]
        siblings = parent.Kids
    widget.Parent = parent
    siblings.append(widget)


def _radio(pdf, name, number, rect, page):
    buttons = [made.button(pdf, state, rect[0] + 60 * at, rect[1], page) for at, state in enumerate(("Yes", "No"))]
    made.parent(pdf, name, "Btn", buttons, Ff=made.RADIO)


def _prefilled(pdf, name, number, rect, page):
    """But for the first, so that there is a field to ask for."""
    value = f"Answer {page} {number}" if page or number else ""
    drawn = made.appearance(pdf, f"/Tx BMC {made.words(value, 2, 6)} EMC", (160, 20))
    made.field(pdf, name, rect, page=page, V=value, AP={"/N": drawn})


SHAPES = {
    "mixed": _mixed,
    "with tooltips": _with_tooltip,
    "nested": _nested,
    "radio groups": _radio,
    "prefilled": _prefilled,
}


def long_form(pages, fields_a_page, shape="mixed"):
    """Without a shape, the same pages have no fields."""
    rows = [(40 + 280 * (number % 2), 760 - 28 * (number // 2)) for number in range(fields_a_page)]
    labels = " ".join(made.words(f"Question {number}", x, y + 5) for number, (x, y) in enumerate(rows))
    with made.new(*[labels] * pages, size=(595, 842)) as pdf:
        for page in range(pages if shape else 0):
            for number, (x, y) in enumerate(rows):
                SHAPES[shape](pdf, f"field {page} {number}", number, (x + 80, y, x + 240, y + 20), page)
        return made.saved(pdf)
