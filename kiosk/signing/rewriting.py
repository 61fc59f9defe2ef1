"""Puts right, in a file that nobody has signed, what would hide ink or spoil a later signature."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
from pikepdf import Array, Object

from kiosk import files
from kiosk.signing.forms.widgets import FormWidget
from kiosk.signing.pdf_objects import elements, entry, inherited, is_widget, items, rect_of, text_of


def fix(pdf: pikepdf.Pdf, widgets: Iterable[FormWidget]) -> bool:
    """Whether anything needed it."""
    fixes = (
        _drop_xfa,
        _drop_usage_rights,
        _drop_malformed_metadata,
        _drop_stray_references,
        _list_annotations,
        _list_structure_elements,
        _has_encrypted_object_streams,
        _has_hybrid_table,
    )
    changed = [each(pdf) for each in fixes]
    for_signing = [widget for widget in widgets if widget.kind == "signature"]
    changed += _join_signature_fields(pdf, for_signing), _uncover_signature_fields(pdf, for_signing)
    return any(changed)


def save(pdf: pikepdf.Pdf, target: Path) -> None:
    pdf.trailer.Size = 1  # qpdf corrects the number, but does not add the entry to a trailer that lacks it
    with files.replacing(target) as output:
        streams = pikepdf.ObjectStreamMode.disable if pdf.is_encrypted else pikepdf.ObjectStreamMode.preserve
        pdf.save(output, encryption=pdf.is_encrypted, object_stream_mode=streams, fix_metadata_version=False)


def _has_encrypted_object_streams(pdf: pikepdf.Pdf) -> bool:
    """pyHanko's validator takes any object for changed that a second signature moves out of one. `save` makes none."""
    return pdf.is_encrypted and any(each.type == 2 for each in pdf.get_xref_table().values())


def _has_hybrid_table(pdf: pikepdf.Pdf) -> bool:
    """As Word writes it. Strict validators refuse it, and `save` makes none."""
    return "/XRefStm" in pdf.trailer


def _drop_xfa(pdf: pikepdf.Pdf) -> bool:
    """Acrobat would draw the XFA form and its values, and every other reader the PDF's own."""
    if found := entry(pdf.Root, "/AcroForm", "/XFA") is not None:
        del pdf.Root.AcroForm.XFA
    return found


def _drop_usage_rights(pdf: pikepdf.Pdf) -> bool:
    """Adobe Reader's, which no change by another program leaves valid."""
    if found := "/Perms" in pdf.Root:
        del pdf.Root.Perms
    return found


def _drop_malformed_metadata(pdf: pikepdf.Pdf) -> bool:
    """Validators would fault a second signature for it."""
    try:
        if isinstance(metadata := pdf.Root.get("/Metadata"), pikepdf.Stream):
            ElementTree.fromstring(metadata.read_bytes())
    except (ElementTree.ParseError, pikepdf.PdfError, ValueError, LookupError):
        del pdf.Root.Metadata
        return True
    return False


def _drop_stray_references(pdf: pikepdf.Pdf) -> bool:
    """pdfunite leaves these pointing at whatever object now has their number."""
    entries = ((pdf.trailer, "/Info"), (pdf.Root.get("/AcroForm"), "/DR"))
    stray = [(holder, key) for holder, key in entries if not isinstance(entry(holder, key), pikepdf.Dictionary | None)]
    for holder, key in stray:
        del holder[key]  # type: ignore[union-attr]
    return bool(stray)


def _list_annotations(pdf: pikepdf.Pdf) -> bool:
    """Validators can follow annotations only as objects of their own."""
    changed = False
    for page in pdf.pages:
        listed = page.obj.get("/Annots")
        if isinstance(listed, Array) and len(listed) > sum(each.is_indirect for each in items(listed)):
            page.obj.Annots = [each if each.is_indirect else pdf.make_indirect(each) for each in items(listed)]
            changed = True
    return changed


def _list_structure_elements(pdf: pikepdf.Pdf) -> bool:
    """In a tagged form, pyHanko's validator loses track of an only child that is not in an array."""
    waiting = [pdf.Root.get("/StructTreeRoot")] if items(entry(pdf.Root, "/AcroForm", "/Fields")) else []
    changed, seen = False, set()
    while waiting:
        children = entry(element := waiting.pop(), "/K")
        if element is not None and entry(children, "/S") is not None:
            element.K, changed = [children], True
        for child in items(entry(element, "/K")):
            if "/S" in child and child.objgen not in seen:
                seen.add(child.objgen)
                waiting.append(child)
    return changed


def _join_signature_fields(pdf: pikepdf.Pdf, widgets: list[FormWidget]) -> bool:
    """With their one widget: Poppler overlooks a signature that is apart from it, and pyHanko faults its ink."""
    apart = [each.field for each in widgets if "/T" not in each.annotation and len(items(each.field.get("/Kids"))) == 1]
    for field in apart:
        widget = field.Kids[0]
        if "/Parent" in widget:
            del widget.Parent
        for key in field.keys() - {"/Kids", *widget.keys()}:
            widget[key] = field[key]
        siblings = field.Parent.Kids if "/Parent" in field else pdf.Root.AcroForm.Fields
        for index, each in enumerate(elements(siblings)):
            if isinstance(each, Object) and each.objgen == field.objgen:
                siblings[index] = widget
    return bool(apart)


def _uncover_signature_fields(pdf: pikepdf.Pdf, widgets: list[FormWidget]) -> bool:
    """What is listed later is drawn on top, and a layer can hide what belongs to it."""
    changed = False
    for page in (pdf.pages[index] for index in {each.page for each in widgets}):
        listed = items(page.obj.get("/Annots"))
        is_field = [is_widget(each) and text_of(inherited(each, "/FT")) == "Sig" for each in listed]
        fields = [index for index, each in enumerate(is_field) if each]
        for field in (listed[index] for index in fields if "/OC" in listed[index]):
            del field.OC
            changed = True
        others = [index for index, each in enumerate(is_field) if not each] if fields else []
        if any(other > field and _overlap(listed[field], listed[other]) for field in fields for other in others):
            page.obj.Annots = [listed[index] for index in others + fields]
            changed = True
    return changed


def _overlap(first: Object, second: Object) -> bool:
    shared = pikepdf.Rectangle(*rect_of(first)) & pikepdf.Rectangle(*rect_of(second))
    return min(shared.width, shared.height) > 2
