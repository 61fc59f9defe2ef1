"""Draws a form's values where the file leaves that to the reader, as readers stop doing it once it is signed."""

import re
from collections.abc import Iterator

import pikepdf
from pikepdf import Dictionary, FormFieldFlag, Name, Object

from kiosk.signing import fonts
from kiosk.signing.lettering import resources, typeset, wrapped
from kiosk.signing.survey import entry, inherited, rect_of, widgets

_FONT = re.compile(r"(/[^\s/]+)\s+(\d*\.?\d+)\s+Tf")
_LARGEST_SIZE, _SMALLEST_SIZE, _PADDING = 20.0, 4.0, 2.0


def draw(pdf: pikepdf.Pdf) -> None:
    """qpdf draws with the form's own fonts, but knows only ASCII for sure and neither wraps, aligns nor shrinks."""
    pdf.generate_appearance_streams()
    for value in values(pdf):
        if not value.is_plain():
            stream = pdf.make_stream(value.content().encode(), Type=Name.XObject, Subtype=Name.Form)
            stream.BBox, stream.Resources = [0, 0, *value.outer_size], resources()
            value.widget.AP = Dictionary(N=stream)


def values(pdf: pikepdf.Pdf) -> Iterator["Value"]:
    for _, widget in widgets(pdf):
        if inherited(widget, "/FT") in (Name.Tx, Name.Ch):
            value = Value(pdf, widget)
            if value.text and min(value.outer_size) > 2 * _PADDING:
                yield value


class Value:
    def __init__(self, pdf: pikepdf.Pdf, widget: Object) -> None:
        self._pdf, self.widget = pdf, widget
        self._flags = int(self._setting("/Ff") or 0)
        self._align = int(self._setting("/Q") or 0) / 2
        self._cells = int(self._setting("/MaxLen") or 0) if self._flags & FormFieldFlag.tx_comb else 0
        self._turn = int(entry(widget, "/MK", "/R") or 0) % 360
        font = _FONT.search(str(self._setting("/DA")))
        self._size = float(font[2]) if font else 0
        self._font = str(entry(self._setting("/DR"), "/Font", font[1], "/BaseFont") or font[1]) if font else ""
        left, bottom, right, top = rect_of(widget)
        self.outer_size = right - left, top - bottom
        self.width, self.height = self.outer_size[::-1] if self._turn % 180 else self.outer_size
        self.text = self._text()

    def is_plain(self) -> bool:
        laid_out = self._flags & FormFieldFlag.tx_multiline or self._align or self._cells or self._turn
        as_stored = self.text == str(self._setting("/V"))
        return self.text.isascii() and as_stored and bool(self._size) and not laid_out

    def content(self) -> str:
        across, up = self.outer_size
        turns = {90: f"0 1 -1 0 {across:.2f} 0", 180: f"-1 0 0 -1 {across:.2f} {up:.2f}", 270: f"0 -1 1 0 0 {up:.2f}"}
        return f"{turns.get(self._turn, '1 0 0 1 0 0')} cm {self._frame()}0 g\n{self._lettering()}"

    def _setting(self, key: str) -> Object | None:
        own = inherited(self.widget, key)
        return entry(self._pdf.Root, "/AcroForm", key) if own is None else own

    def _text(self) -> str:
        value, options = self._setting("/V"), self._setting("/Opt")
        is_list = self._setting("/FT") == Name.Ch and not self._flags & FormFieldFlag.ch_combo
        if is_list or not isinstance(value, pikepdf.String):
            return ""
        for option in options.as_list() if isinstance(options, pikepdf.Array) else []:
            if isinstance(option, pikepdf.Array) and len(option) == 2 and option[0] == value:
                return str(option[1])  # a choice may store one text and show another
        return "•" * len(str(value)) if self._flags & FormFieldFlag.tx_password else str(value)

    def _frame(self) -> str:
        operators, rectangle = "", f".5 .5 {self.width - 1:.2f} {self.height - 1:.2f} re"
        for key, colours, paint in (("/BG", ("g", "rg", "k"), "f"), ("/BC", ("G", "RG", "K"), "S")):
            colour = entry(self.widget, "/MK", key)
            if isinstance(colour, pikepdf.Array) and len(colour) in (1, 3, 4):
                parts = " ".join(f"{float(part):.3f}" for part in colour.as_list())
                operators += f"{parts} {colours[len(colour) // 2]} {rectangle} {paint}\n"
        return operators

    def _lettering(self) -> str:
        faces, room = fonts.like(self._font), self.width - 2 * _PADDING
        if self._flags & FormFieldFlag.tx_multiline:
            size = self._size or _LARGEST_SIZE
            while (
                len(lines := list(wrapped(self.text, room / size, faces))) * size > self.height - 3 - size / 3
                and size > _SMALLEST_SIZE
            ):
                size -= 1
            y = self.height - 3 - size
        else:
            lines = [typeset(part, faces) for part in (self.text if self._cells else [self.text])]
            widest = max(0.1, *(line.width for line in lines))
            size = min(self._size or self.height, self.height, room / (self._cells or 1) / widest)
            y = self.height / 2 - size * 0.4
        if self._cells:
            cell = self.width / self._cells
            return "".join(
                line.drawn((at + 0.5) * cell - line.width * size / 2, y, size) for at, line in enumerate(lines)
            )
        return "".join(
            line.drawn(_PADDING + (room - line.width * size) * self._align, y - row * size, size)
            for row, line in enumerate(lines)
        )
