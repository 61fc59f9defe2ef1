"""The annotations that bear on where ink can go."""

from dataclasses import dataclass
from typing import Literal

import pikepdf

from kiosk.signing.geometry import Rect
from kiosk.signing.pdf_objects import (
    UNSEEN,
    flags_of,
    full_name,
    inherited,
    is_widget,
    items,
    rect_of,
    text_of,
)
from kiosk.signing.plain_text import plain

OVERLAY_KEY = "/PatchworkOverlay"
"""Marks an annotation that only shows a date, initials or a value, and is no place of its own."""
_WRITING = ("Stamp", "Ink", "FreeText")


@dataclass(frozen=True)
class Annotation:
    kind: Literal["signature", "field", "writing"]
    rect: Rect
    objgen: tuple[int, int]
    name: str = ""
    tooltip: str = ""
    signed: bool = False
    has_demands: bool = False
    """A signature field that restricts the seals it takes."""


def on_page(page: pikepdf.Page) -> list[Annotation]:
    found = []
    for each in items(page.obj.get("/Annots")):
        if flags_of(each) & UNSEEN:
            continue
        if OVERLAY_KEY in each or text_of(each.get("/Subtype")) in _WRITING:
            found.append(Annotation("writing", rect_of(each), each.objgen))
        elif is_widget(each) and _is_for_signing(each):
            found.append(
                Annotation(
                    "signature",
                    rect_of(each),
                    each.objgen,
                    full_name(each),
                    plain(text_of(inherited(each, "/TU"))),
                    signed=inherited(each, "/V") is not None,
                    has_demands=inherited(each, "/SV") is not None,
                )
            )
        elif is_widget(each):
            found.append(Annotation("field", rect_of(each), each.objgen, full_name(each)))
    return found


def _is_for_signing(widget: pikepdf.Object) -> bool:
    return text_of(inherited(widget, "/FT")) == "Sig"
