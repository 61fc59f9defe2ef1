"""A page with the answers so far, at a cost that hardly grows with the rest of the document."""

import io
from collections.abc import Iterable
from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Object

from kiosk.signing.forms.filling import fill
from kiosk.signing.forms.model import Entry
from kiosk.signing.pdf_objects import entry, is_widget, items, lineage

_FORM_DEFAULTS = ("/DA", "/DR", "/Q")
_LONG_FORM = 500  # annotations


def is_long_form(file: Path) -> bool:
    """PDFium loads every field to draw one page, in a time that grows with the square of their number."""
    with pikepdf.open(file, inherit_page_attributes=False) as pdf:
        listed = (page.obj.get("/Annots") for page in pdf.pages)
        return "/AcroForm" in pdf.Root and sum(len(each) for each in listed if isinstance(each, Array)) > _LONG_FORM


def page_with_answers(file: Path, page: int, entries: Iterable[Entry]) -> bytes:
    """A PDF of that page alone, filled in by the same code as the sealed file."""
    with pikepdf.open(file) as pdf, pikepdf.new() as single, io.BytesIO() as output:
        source = pdf.pages[page]
        form = {key: value for key in _FORM_DEFAULTS if (value := entry(pdf.Root, "/AcroForm", key)) is not None}
        # These are copied as a part of the page, because adding any object to `pdf` would read all of its objects.
        source.obj.Carried = Dictionary(AcroForm={**form, "/Fields": _own_fields(source.obj)})
        if "/OCProperties" in pdf.Root:
            source.obj.Carried.OCProperties = pdf.Root.OCProperties
        single.pages.append(source)
        for key, value in single.pages[0].obj.Carried.items():
            single.Root[key] = value
        fill(single, entries, page=0)
        single.save(output, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
        return output.getvalue()


def _own_fields(page: Object) -> list[Object]:
    """The topmost fields of the page's widgets, cut off from the rest of the file so that copying does not read it."""
    nodes = {node.objgen: node for each in items(page.get("/Annots")) if is_widget(each) for node in lineage(each)}
    for node in nodes.values():
        if "/Kids" in node:  # a button's position among them can name its state
            node.Kids = [kid if kid.objgen in nodes else Dictionary() for kid in items(node.Kids)]
        if "/P" in node:
            del node.P
        if isinstance(node.get("/V"), Dictionary):  # a signature, which may refer to the whole document
            node.V = Dictionary()
    return [node for node in nodes.values() if node.is_indirect and "/Parent" not in node]
