"""Which fields are on which page. It lets a long form be opened by reading only the pages that a request depends on."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import pikepdf

from kiosk.signing.forms.widgets import FormWidget
from kiosk.signing.pdf_objects import entry, items, text_of
from kiosk.signing.places import labels
from kiosk.signing.places.annotations import OVERLAY_KEY

_READ_AT_ONCE = 100  # fields: the first pages of a long form, and the whole of most


@dataclass(frozen=True)
class FormPart:
    names: frozenset[str]
    pages: tuple[int, ...]
    """Those that show any of these fields."""
    unread: frozenset[int]
    """Those that show others."""


class FormIndex:
    def __init__(self, pdf: pikepdf.Pdf, widgets: Iterable[FormWidget]) -> None:
        self._names: dict[int, set[str]] = defaultdict(set)
        self.pages_for_ink: set[int] = set()
        """Those with a signature field, or a text field whose name or tooltip may ask for ink."""
        self.top_names = {text_of(each.get("/T")) for each in items(entry(pdf.Root, "/AcroForm", "/Fields"))}
        texts: dict[int, list[str]] = defaultdict(list)
        for widget in widgets:
            self._names[widget.page].add(name := widget.name)
            if widget.kind == "text":
                texts[widget.page] += name.replace("_", " "), text_of(widget.setting("/TU"))
            elif widget.kind == "signature" and widget.is_seen and OVERLAY_KEY not in widget.annotation:
                self.pages_for_ink.add(widget.page)
        self.pages_for_ink |= {page for page, each in texts.items() if labels.may_hold_label(": ".join(each), "")}

    def part(self, pages: Collection[int], names: Collection[str]) -> FormPart:
        """These fields, those on these pages, and those that a person sees first."""
        wanted: set[str] = set()
        for on_page in self._names.values():
            if len(wanted) < _READ_AT_ONCE:
                wanted |= on_page
        wanted.update(names, *(self._names.get(page, ()) for page in pages))
        return FormPart(
            frozenset(wanted),
            tuple(page for page, on_page in self._names.items() if not on_page.isdisjoint(wanted)),
            frozenset(page for page, on_page in self._names.items() if not on_page <= wanted),
        )
