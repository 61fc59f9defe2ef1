"""Forms to test with, and pictures of them by two independent readers."""

import io
import subprocess

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name
from PIL import Image

from kiosk.signing.appearances import normalise as normalising
from kiosk.signing.forms import tree
from kiosk.signing.forms.answers import check_values
from kiosk.signing.forms.filling import fill
from kiosk.signing.forms.locks import Locks
from kiosk.signing.forms.reading import read_form
from kiosk.signing.forms.widgets import form_widgets
from kiosk.signing.rendering import PdfPages

WIDTH, HEIGHT = 400, 300
SCALE = 2
READ_ONLY, REQUIRED, MULTILINE, PASSWORD, RADIO, PUSH = 1, 2, 1 << 12, 1 << 13, 1 << 15, 1 << 16
COMBO, SEVERAL, COMB = 1 << 17, 1 << 21, 1 << 24
FRAMED = {"/BC": [0], "/BG": [0.9, 0.9, 1]}


def words(text, x, y, size=10):
    return f"BT /Helv {size} Tf {x} {y} Td ({text}) Tj ET\n"


def fonts():
    helvetica = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)
    return Dictionary(Font=Dictionary(Helv=helvetica))


def new(*contents, size=(WIDTH, HEIGHT)):
    pdf = pikepdf.new()
    for content in contents or [""]:
        page = pdf.add_blank_page(page_size=size).obj
        page.Resources, page.Contents, page.Annots = fonts(), pdf.make_stream(content.encode()), []
    pdf.Root.AcroForm = pdf.make_indirect(Dictionary(Fields=[], DR=fonts(), DA="/Helv 11 Tf 0 g"))
    return pdf


def annotate(pdf, kind, rect=(50, 200, 250, 230), page=0, **entries):
    annotation = pdf.make_indirect(
        Dictionary(Type=Name.Annot, Subtype=Name(f"/{kind}"), Rect=rect, **{"F": 4} | entries)
    )
    pdf.pages[page].obj.Annots.append(annotation)
    return annotation


def field(pdf, name, rect=(50, 200, 250, 230), kind="Tx", page=0, **entries):
    widget = annotate(pdf, "Widget", rect, page, T=name, FT=Name(f"/{kind}"), **entries)
    pdf.Root.AcroForm.Fields.append(widget)
    return widget


def parent(pdf, name, kind, kids, **entries):
    node = pdf.make_indirect(Dictionary(T=name, FT=Name(f"/{kind}"), Kids=kids, **entries))
    for kid in kids:
        kid.Parent = node
    pdf.Root.AcroForm.Fields.append(node)
    return node


def appearance(pdf, content, size=(200, 30)):
    return pdf.make_stream(content.encode(), Subtype=Name.Form, BBox=[0, 0, *size], Resources=fonts())


def button(pdf, state, x, y, page=0):
    states = {f"/{state}": appearance(pdf, "2 2 8 8 re f", (12, 12)), "/Off": appearance(pdf, "", (12, 12))}
    return annotate(pdf, "Widget", (x, y, x + 12, y + 12), page, AP={"/N": states}, AS=Name.Off)


def scripts(**events):
    return {f"/{event}": Dictionary(S=Name.JavaScript, JS=code) for event, code in events.items()}


def saved(pdf):
    pdf.save(output := io.BytesIO())
    return output.getvalue()


def opened(content):
    return pikepdf.open(io.BytesIO(content))


def normalise(pdf, signed):
    repaired = [] if signed else tree.repair(pdf)
    return repaired + normalising.normalise(pdf, list(form_widgets(pdf)), signed=signed)


def complete_for_display(pdf):
    return normalising.complete_for_display(pdf, list(form_widgets(pdf)))


def normalised(content):
    with opened(content) as pdf:
        normalise(pdf, signed=False)
        return saved(pdf)


def form_of(content):
    with opened(content) as pdf, PdfPages(content, forms=False) as pages:
        return read_form(pdf, pages, Locks(pdf, signed=True))


def filled(content, values):
    form = form_of(content)
    with opened(content) as pdf:
        fill(pdf, form.entries(check_values(form, values)))
        return saved(pdf)


def run(*command, given):
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def text(content):
    return run("pdftotext", "-raw", "-", "-", given=content).decode()


def by_poppler(content, page=0):
    picture = run("pdftoppm", "-r", str(72 * SCALE), "-f", str(page + 1), "-l", str(page + 1), "-", given=content)
    return np.asarray(Image.open(io.BytesIO(picture))).astype(int)


def by_pdfium(content, page=0):
    with PdfPages(content) as pages, pages.page(page) as shown:
        picture = shown.picture(round(shown.width * SCALE))
    return np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width, 4)[..., 2::-1].astype(int)


def marks(picture):
    return picture.min(axis=2) < 200


def missing(one, other, within=2):
    """How many marked pixels of one picture have none near them in the other."""
    near = marks(other)
    for axis in (0, 1):
        near = np.logical_or.reduce([np.roll(near, by, axis) for by in range(-within, within + 1)])
    return int((marks(one) & ~near).sum())


def assert_drawn_alike(content):
    poppler, pdfium = by_poppler(content), by_pdfium(content)
    assert marks(poppler).sum() > 30
    assert missing(poppler, pdfium) < 10 and missing(pdfium, poppler) < 10
    return pdfium
