"""Rewrites a PDF that nobody has signed into one that takes a seal and shows its form values everywhere."""

import re
from pathlib import Path

import pikepdf
from pikepdf import Dictionary, FormFieldFlag, Name, Object

from kiosk import files
from kiosk.signing.lettering import typeset, wrapped
from kiosk.signing.survey import entry, inherited, items, rect_of, widgets

_FONT_SIZE = re.compile(r"(\d+\.?\d*)\s+Tf")
_USUAL_SIZE, _SMALLEST_SIZE, _LEADING, _PADDING = 11.0, 4.0, 1.2, 2.0
_TURNS = {90: [0, 1, -1, 0, 0, 0], 180: [-1, 0, 0, -1, 0, 0], 270: [0, -1, 1, 0, 0, 0]}


def rewrite(original: Path, target: Path) -> None:
    with pikepdf.open(original) as pdf, files.replacing(target) as output:
        if "/Perms" in pdf.Root:
            del pdf.Root.Perms  # Adobe Reader's usage rights, which no rewrite leaves valid
        if entry(pdf.Root, "/AcroForm", "/NeedAppearances"):
            _draw_values(pdf)
        for page in pdf.pages:
            if "/Annots" in page.obj:
                page.obj.Annots = items(page.obj.Annots)
        pdf.save(output, encryption=pdf.is_encrypted, fix_metadata_version=False)


def _draw_values(pdf: pikepdf.Pdf) -> None:
    """The form leaves it to the reader to draw its values, which readers stop doing once it is signed."""
    pdf.generate_appearance_streams()
    for _, widget in widgets(pdf):
        if inherited(widget, "/FT") in (Name.Tx, Name.Ch):
            _draw_value(pdf, widget)


def _draw_value(pdf: pikepdf.Pdf, widget: Object) -> None:
    """qpdf's own attempt knows only Western letters, and neither wraps, aligns nor shrinks."""
    flags, value = int(inherited(widget, "/Ff") or 0), inherited(widget, "/V")
    is_choice = inherited(widget, "/FT") == Name.Ch
    if not isinstance(value, pikepdf.String) or (is_choice and not flags & FormFieldFlag.ch_combo):
        return
    text = _label(widget, str(value)) if is_choice else str(value)
    if flags & FormFieldFlag.tx_password:
        text = "•" * len(text)
    left, bottom, right, top = rect_of(widget)
    turn = int(entry(widget, "/MK", "/R") or 0) % 360
    width, height = (top - bottom, right - left) if turn in (90, 270) else (right - left, top - bottom)
    if min(width, height) <= 2 * _PADDING:
        return
    content = _frame(widget, width, height) + "0 g\n" + _text(pdf, widget, text, flags, width, height)
    stream = pdf.make_stream(content.encode(), Type=Name.XObject, Subtype=Name.Form, BBox=[0, 0, width, height])
    stream.Resources = Dictionary()
    if turn in _TURNS:
        stream.Matrix = _TURNS[turn]
    widget.AP = Dictionary(N=stream)


def _label(widget: Object, value: str) -> str:
    """A choice may store one text and show another."""
    options = inherited(widget, "/Opt")
    for option in options.as_list() if isinstance(options, pikepdf.Array) else []:
        if isinstance(option, pikepdf.Array) and len(option) == 2 and str(option[0]) == value:
            return str(option[1])
    return value


def _frame(widget: Object, width: float, height: float) -> str:
    operators = ""
    for key, colours, paint in (("/BG", ("g", "rg", "k"), "f"), ("/BC", ("G", "RG", "K"), "S")):
        colour = entry(widget, "/MK", key)
        if isinstance(colour, pikepdf.Array) and len(colour) in (1, 3, 4):
            parts = " ".join(f"{float(part):.3f}" for part in colour.as_list())
            operators += f"{parts} {colours[len(colour) // 2]} .5 .5 {width - 1:.2f} {height - 1:.2f} re {paint}\n"
    return operators


def _text(pdf: pikepdf.Pdf, widget: Object, text: str, flags: int, width: float, height: float) -> str:
    stated = _FONT_SIZE.search(str(inherited(widget, "/DA") or entry(pdf.Root, "/AcroForm", "/DA")))
    size, room = (float(stated[1]) if stated else 0) or _USUAL_SIZE, width - 2 * _PADDING
    cells = int(inherited(widget, "/MaxLen") or 0) if flags & FormFieldFlag.tx_comb else 0
    if flags & FormFieldFlag.tx_multiline:
        while len(lines := list(wrapped(text, room / size))) * size * _LEADING > height and size > _SMALLEST_SIZE:
            size *= 0.85
        y = height - size
    else:
        lines = [typeset(letter) for letter in text] if cells else [typeset(text)]
        size = min(size, height / 1.1, room / max([1, *(line.width for line in lines)]))
        y = height / 2 - size * 0.33
    if cells:
        return "".join(
            line.drawn((at + 0.5) * width / cells - line.width * size / 2, y, size) for at, line in enumerate(lines)
        )
    align = int(inherited(widget, "/Q") or entry(pdf.Root, "/AcroForm", "/Q") or 0) / 2
    return "".join(
        line.drawn(_PADDING + (room - line.width * size) * align, y - row * size * _LEADING, size)
        for row, line in enumerate(lines)
    )
