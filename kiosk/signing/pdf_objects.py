"""Reads PDF objects that may be missing, inherited or of the wrong type."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

import pikepdf
from pikepdf import AnnotationFlag, Array, Dictionary, Name, Object

from kiosk.signing.geometry import Rect

UNSEEN = int(AnnotationFlag.hidden) | int(AnnotationFlag.no_view)
_DEEPEST_FIELD = 50
_NUMBERS = (int, Decimal)
_WRITTEN = (pikepdf.String, *_NUMBERS)


def entry(holder: Object | None, *keys: str) -> Object | None:
    """Follows keys through dictionaries that may be missing, or something else."""
    for key in keys:
        holder = holder.get(key) if isinstance(holder, Dictionary) else None
    return holder


def elements(array: object) -> list[Object]:
    # By index, as pikepdf's iterators take longer to set up than a short array takes to read.
    return [array[at] for at in range(len(array))] if isinstance(array, Array) else []


def items(array: object) -> list[Object]:
    """The dictionaries in an array."""
    return [item for item in elements(array) if isinstance(item, Dictionary)]


def number(value: object, default: float = 0) -> float:
    return float(value) if isinstance(value, _NUMBERS) else default


def numbers(array: object) -> list[float]:
    return list(map(number, elements(array)))


def text_of(value: object) -> str:
    """The text of a string, name, number or text stream. Anything else has none."""
    if value is None:
        return ""
    if isinstance(value, Name):
        try:
            return str(value)[1:]
        except UnicodeDecodeError:  # older programs write names in Latin-1
            return bytes(value)[1:].decode("latin-1")
    if isinstance(value, _WRITTEN):
        return str(value)
    return str(pikepdf.String(value.read_bytes())) if isinstance(value, pikepdf.Stream) else ""


def rich_text_of(value: object) -> str:
    """The words of a rich text string, a line for each paragraph."""
    lines = re.sub(r"(?i)</p>|<br\b[^<>]*>", "\n", text_of(value))
    return html.unescape(re.sub(r"<[^<>]*>", "", lines)).strip()


def contents_of(annotation: Object) -> str:
    return text_of(annotation.get("/Contents")).strip() or rich_text_of(annotation.get("/RC"))


def by_name(dictionary: object) -> dict[str, tuple[Name, Object]]:
    """Each key's text, with the key as a name and its value. A name need not be UTF-8, so its text cannot stand in."""
    if not isinstance(dictionary, Dictionary):
        return {}
    named = ((_name(key), value) for key, value in dictionary.items())
    return {text: (name, value) for (text, name), value in named}


def copy_of(dictionary: object) -> Object:
    """A direct dictionary with the same entries, for changing one that other objects may share."""
    copy = Dictionary()
    for name, value in by_name(dictionary).values():
        copy[name] = value
    return copy


def rect_of(annotation: Object) -> Rect:
    x0, y0, x1, y1 = (*numbers(annotation.get("/Rect")), 0, 0, 0, 0)[:4]
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def flags_of(annotation: Object) -> int:
    return int(number(annotation.get("/F")))


def border_width(annotation: Object) -> float:
    old_style = numbers(annotation.get("/Border"))[2:3] or [1.0]
    return max(number(entry(annotation, "/BS", "/W"), old_style[0]), 0)


def annotations(pdf: pikepdf.Pdf) -> Iterator[tuple[int, Object]]:
    """Each with its page's index."""
    for index, page in enumerate(pdf.pages):
        for annotation in items(page.obj.get("/Annots")):
            yield index, annotation


def is_widget(annotation: Object) -> bool:
    return text_of(annotation.get("/Subtype")) == "Widget"


def all_fields(pdf: pikepdf.Pdf) -> Iterator[Object]:
    """Every node of the form's tree, widgets included."""
    waiting, seen = items(entry(pdf.Root, "/AcroForm", "/Fields")), set()
    while waiting:
        field = waiting.pop()
        if not field.is_indirect or field.objgen not in seen:
            seen.add(field.objgen)
            waiting += items(field.get("/Kids"))
            yield field


def lineage(field: Object | None) -> Iterator[Object]:
    """A field or widget, then its parents."""
    for _ in range(_DEEPEST_FIELD):
        if not isinstance(field, Dictionary):
            return
        yield field
        field = field.get("/Parent")


def inherited(field: Object | None, key: str) -> Object | None:
    for each in lineage(field):
        if key in each:
            return each[key]
    return None


def full_name(field: Object) -> str:
    return ".".join(reversed([text_of(each["/T"]) for each in lineage(field) if "/T" in each]))


@lru_cache(maxsize=1024)
def _name(key: str) -> tuple[str, Name]:
    name = Object.parse(b"/" + b"".join(b"#%02x" % byte for byte in key[1:].encode(errors="surrogateescape")))
    assert isinstance(name, Name)
    return text_of(name), name
