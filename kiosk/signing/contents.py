"""Reads what a document holds for a signer: its pages, form and places. It needs no key and changes no signed file."""

import io
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from kiosk.signing import inspection, rewriting
from kiosk.signing.appearances.normalise import complete_for_display, normalise
from kiosk.signing.forms import tree
from kiosk.signing.forms.index import FormIndex
from kiosk.signing.forms.locks import Locks
from kiosk.signing.forms.model import Form
from kiosk.signing.forms.reading import read_form
from kiosk.signing.forms.widgets import form_widgets
from kiosk.signing.inspection import PdfInspection
from kiosk.signing.model import Document, PreparedDocument
from kiosk.signing.places.finding import PlaceFinder
from kiosk.signing.places.model import Place, PlaceRequest
from kiosk.signing.refusal import refusing
from kiosk.signing.rendering import PdfPages

DAMAGED = "is too damaged to sign"
_THUMBNAIL_PIXELS = 200


@dataclass(frozen=True)
class FaithfulCopy:
    file: Path
    found: PdfInspection
    index: FormIndex


def faithful_copy(original: Path, folder: Path, *, rewrite: bool = False) -> FaithfulCopy:
    """A file that every reader draws alike: the original where that will do. Of a signed file, it is only for show."""
    with refusing(DAMAGED), inspection.open_pdf(original) as pdf:
        found = inspection.inspect(pdf)
        changes: list[object] = [] if found.signed else [tree.repair(pdf)]
        widgets = list(form_widgets(pdf))
        changes.append(normalise(pdf, widgets, signed=found.signed))
        if found.signed:
            changes.append(complete_for_display(pdf, widgets))
        else:
            # The last warnings are of fields, which the trial seal may not touch and the real one would.
            changes += rewriting.fix(pdf, widgets), found.damaged, rewrite, pdf.get_warnings()
        file, index = folder / "faithful.pdf" if any(changes) else original, FormIndex(pdf, widgets)
        if file != original:
            rewriting.save(pdf, file)
        return FaithfulCopy(file, found, index)


def read(
    file: Path, copy: FaithfulCopy, request: PlaceRequest | None, first: Collection[str] | None = None
) -> PreparedDocument:
    """`file` is what would be sealed. Without a request, no clear paper is looked for.

    With `first`, a long form may be left partly unread, but for those fields and whatever bears on the places.
    """
    found = copy.found
    with refusing(DAMAGED), inspection.open_pdf(file) as pdf, PdfPages(copy.file, forms=False) as pages:
        finder = PlaceFinder(pdf, pages, copy.index, (request.anchor or "").strip() if request else "")
        locks = Locks(pdf, signed=found.signed)
        part = None if first is None else copy.index.part(finder.pages_to_search, first)
        form = read_form(pdf, pages, locks, part)
        places = finder.places(form)
        if found.certified:  # any new field would break the certification
            places = [replace(place, date_lines=()) for place in places if place.is_signature_field]
        places = [place for place in places if place.signed or not locks.cover(place.field or place.id, filled=False)]
        document = PreparedDocument(
            Document(copy.file, pages.sizes()),
            file,
            places=tuple(places),
            form=_without(form, places),
            pages_not_searched=finder.pages_not_searched,
            signed_before=found.signed,
            certified=found.certified,
        )
        if form.unread and not document.form.by_name.keys() >= set(first or ()):  # the refusal lists similar names
            document = replace(document, form=whole_form(document))
        if request is None:
            return document
        document = replace(document, text=finder.text, thumbnail=_thumbnail(pages))
        if found.certified:
            return document
        clear_paper = finder.clear_paper(places)
        initials = finder.page_initials(places, clear_paper) if request.initials == "every_page" else ()
        return replace(document, clear_paper=clear_paper, page_initials=tuple(initials))


def whole_form(document: PreparedDocument) -> Form:
    assert document.file and document.shown.file
    with (
        refusing(DAMAGED),
        inspection.open_pdf(document.file) as pdf,
        PdfPages(document.shown.file, forms=False) as pages,
    ):
        return _without(read_form(pdf, pages, Locks(pdf, signed=document.signed_before)), document.places)


def _without(form: Form, places: Iterable[Place]) -> Form:
    taken = {place.field for place in places}
    return replace(form, fields=tuple(field for field in form.fields if field.name not in taken))


def _thumbnail(pages: PdfPages) -> bytes:
    with pages.page(0) as page, io.BytesIO() as output:
        picture = page.picture(round(_THUMBNAIL_PIXELS * min(page.width / page.height, 1)))
        Image.frombytes("RGB", (picture.width, picture.height), picture.pixels, "raw", "BGRX").save(output, "JPEG")
        return output.getvalue()
