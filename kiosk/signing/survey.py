"""Looks a PDF over: whether it can honestly be signed, whether it needs repair, and where its fields are."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
from pikepdf import AnnotationFlag, Array, Dictionary, Name, Object

from kiosk.signing.model import MAX_BYTES, MAX_PAGES, Rect
from kiosk.signing.refusal import Refusal

_HEADER_WITHIN = 1024
_UNSEEN = AnnotationFlag.hidden | AnnotationFlag.no_view
_DEEPEST_FIELD = 50


@dataclass(frozen=True)
class Widget:
    page: int
    rect: Rect
    empty_signature: str | None
    """Its field's full name, if it is a signature field that waits to be signed."""
    empty_text: bool


@dataclass(frozen=True)
class Survey:
    signed: bool
    certified: bool
    damaged: bool
    undrawn_values: bool
    needs_repair: bool
    field_names: frozenset[str]
    widgets: tuple[Widget, ...]


def survey(file: Path) -> Survey:
    if file.stat().st_size > MAX_BYTES:
        raise Refusal(f"is larger than the limit of {MAX_BYTES >> 20} MB")
    with file.open("rb") as stream:
        start = stream.read(_HEADER_WITHIN)
    if b"%PDF-" not in start:
        is_web_page = b"<html" in start.lower() or b"<!doctype html" in start.lower()
        raise Refusal("is not a PDF but a web page, perhaps a login page" if is_web_page else "is not a PDF")
    try:
        with pikepdf.open(file, inherit_page_attributes=False) as pdf:
            return _survey(pdf)
    except pikepdf.PasswordError:
        raise Refusal("is protected by a password") from None


def entry(holder: Object | None, *keys: str) -> Object | None:
    """Follows keys through dictionaries that may be missing, or something else."""
    for key in keys:
        holder = holder.get(key) if isinstance(holder, Dictionary) else None
    return holder


def items(array: Object | None) -> list[Object]:
    return [item for item in array.as_list() if isinstance(item, Dictionary)] if isinstance(array, Array) else []


def inherited(field: Object | None, key: str) -> Object | None:
    return next((each[key] for each in _lineage(field) if key in each), None)


def widgets(pdf: pikepdf.Pdf) -> Iterator[tuple[int, Object]]:
    """Those that can be seen, each with its page's index."""
    for index, page in enumerate(pdf.pages):
        for annotation in items(page.obj.get("/Annots")):
            if annotation.get("/Subtype") == Name.Widget and not pikepdf.Annotation(annotation).flags & _UNSEEN:
                yield index, annotation


def rect_of(widget: Object) -> Rect:
    rect = pikepdf.Annotation(widget).rect
    return rect.llx, rect.lly, rect.urx, rect.ury


def has_malformed_metadata(pdf: pikepdf.Pdf) -> bool:
    """Validators would fault a second signature for it."""
    try:
        if isinstance(metadata := pdf.Root.get("/Metadata"), pikepdf.Stream):
            ElementTree.fromstring(metadata.read_bytes())
    except (ElementTree.ParseError, pikepdf.PdfError, ValueError, LookupError):
        return True
    return False


def _survey(pdf: pikepdf.Pdf) -> Survey:
    declared, count = entry(pdf.Root, "/Pages", "/Count"), len(pdf.pages)
    if count > MAX_PAGES:
        raise Refusal(f"has {count:,} pages, more than the limit of {MAX_PAGES:,}")
    warnings = pdf.get_warnings()
    if warnings and ((isinstance(declared, int) and count < declared) or _is_cut_off(pdf)):
        raise Refusal("is damaged: part of it is missing")
    if not count:
        raise Refusal("has no pages")

    fields = list(_fields(pdf))
    if pdf.Root.get("/NeedsRendering") or (entry(pdf.Root, "/AcroForm", "/XFA") is not None and not fields):
        raise Refusal("is a dynamic XFA form, which only Adobe Reader can show")
    if "/Collection" in pdf.Root:
        raise Refusal("is a PDF portfolio, of which only the cover can be shown")
    certification = entry(pdf.Root, "/Perms", "/DocMDP")
    if any(entry(rule, "/TransformParams", "/P") == 1 for rule in items(entry(certification, "/Reference"))):
        raise Refusal("is certified against any change, which includes a signature")

    undrawn_values = bool(entry(pdf.Root, "/AcroForm", "/NeedAppearances"))
    return Survey(
        signed=any(entry(field, "/V", "/ByteRange") is not None for field in fields)
        or (bool(warnings) and _has_traces_of_signing(pdf)),
        certified=certification is not None,
        damaged=bool(warnings),
        undrawn_values=undrawn_values,
        needs_repair=bool(warnings) or undrawn_values or _has_loose_objects(pdf) or has_malformed_metadata(pdf),
        field_names=frozenset(_name(field) for field in fields),
        widgets=tuple(
            Widget(page, rect_of(widget), _empty_signature(widget), _is_empty_text(widget))
            for page, widget in widgets(pdf)
        ),
    )


def _has_traces_of_signing(pdf: pikepdf.Pdf) -> bool:
    """Rebuilding a damaged file can lose its last revision, and the signature in it."""
    usage_rights = entry(pdf.Root, "/Perms", "/UR3") is not None
    return Path(pdf.filename).read_bytes().count(b"/ByteRange") > usage_rights


def _has_loose_objects(pdf: pikepdf.Pdf) -> bool:
    """Validators can follow these only as objects of their own, and would otherwise fault a second signature."""
    packets = entry(pdf.Root, "/AcroForm", "/XFA")
    if pdf.is_encrypted and packets is not None and not packets.is_indirect:
        return True
    lists = (page.obj.get("/Annots") for page in pdf.pages)
    return any(len(each) > sum(item.is_indirect for item in items(each)) for each in lists if isinstance(each, Array))


def _is_cut_off(pdf: pikepdf.Pdf) -> bool:
    """A lost cross-reference table can be rebuilt, but not lost objects, nor the note that they are encrypted."""
    ending = Path(pdf.filename).read_bytes().rpartition(b"endobj")[2]
    if not any(word in ending for word in (b"xref", b"trailer", b"%%EOF")):
        return True
    return not pdf.is_encrypted and any(entry(each, "/Filter") == Name.Standard for each in pdf.objects)


def _fields(pdf: pikepdf.Pdf) -> Iterator[Object]:
    waiting, seen = items(entry(pdf.Root, "/AcroForm", "/Fields")), set()
    while waiting:
        field = waiting.pop()
        if not field.is_indirect or field.objgen not in seen:
            seen.add(field.objgen)
            waiting += items(field.get("/Kids"))
            yield field


def _lineage(field: Object | None) -> Iterator[Object]:
    for _ in range(_DEEPEST_FIELD):
        if not isinstance(field, Dictionary):
            return
        yield field
        field = field.get("/Parent")


def _name(field: Object) -> str:
    return ".".join(reversed([str(each.T) for each in _lineage(field) if "/T" in each]))


def _empty_signature(widget: Object) -> str | None:
    return _name(widget) if inherited(widget, "/FT") == Name.Sig and inherited(widget, "/V") is None else None


def _is_empty_text(widget: Object) -> bool:
    return inherited(widget, "/FT") == Name.Tx and inherited(widget, "/V") in (None, "")
