"""Appends a sitting's PAdES signatures: one for each signature and each field for initials, all with its evidence."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, BinaryIO

from pikepdf import Object
from pyhanko.pdf_utils import generic
from pyhanko.sign import fields
from pyhanko.sign.signers import PdfSignatureMetadata, PdfSigner
from pyhanko.sign.signers.cms_embedder import SigMDPSetup
from pyhanko.sign.signers.pdf_cms import PdfCMSSignedAttributes
from pyhanko.sign.signers.pdf_signer import PdfSigningSession, PdfTBSDocument
from pyhanko.sign.timestamps import TimeStamper
from pyhanko.stamp import NoOpStampStyle

from kiosk.signing import appearance, evidence, locking, validation
from kiosk.signing.incremental import CHUNK, Update
from kiosk.signing.keys import SealKey
from kiosk.signing.marking import Marker
from kiosk.signing.model import Mark
from kiosk.signing.pdf_objects import lineage
from kiosk.signing.places.model import InkArea, Place, name_of_seal_over
from kiosk.signing.plain_text import plain
from kiosk.signing.refusal import refusing
from kiosk.signing.sitting import SealOrder, date_on

NO_SEAL = "does not take a seal"
_SIGNATURE_ROOM, _TIMESTAMP_ROOM = 3000, 16_000
_LONGEST_STRING = 30_000  # PDF/A's limit is 32,767 bytes


@dataclass(frozen=True)
class _Seal:
    field_name: str
    label: str | None
    ink: list[tuple[InkArea, str]]
    field: Object | None = None
    """None where the seal makes its own."""


async def seal(
    update: Update, order: SealOrder, key: SealKey, output: BinaryIO, timestamper: TimeStamper | None = None
) -> None:
    """Writes the file and checks it, or raises `Refusal`. The last seal covers all, so it takes the timestamp."""
    with refusing(NO_SEAL):
        marker = Marker(update, signed_before=order.signed_before, certified=order.certified)
        seals = _mark_pages(update, marker, order)
        signed = {}
        for number, each in enumerate(seals):
            if number:
                update.next_revision(output)
            if (field := each.field) is None:
                field = marker.add_field(each.field_name, each.label, each.ink)
            else:
                for area, content in each.ink:
                    marker.draw(area, content)
            signed[each.field_name] = update.reference(field).reference
            is_first = not (number or order.signed_before)
            lock = locking.lock(update, () if number else order.locks, locking.own_lock(each.field), is_first=is_first)
            session = _begin(update, each.field_name, field, key, is_first)
            session.timestamper = timestamper if each is seals[-1] else None  # never a server that the document names
            unsigned = _fill_in_signature(session, order, key, lock)
            if lock:
                locking.keep_readable(update, session.sig_field["/V"])
            if each.field is None or is_first or order.certified:
                _repeat_on_widgets(session)
            await _sign(session, unsigned, output, in_place=bool(number))
        await validation.confirm(output, signed, order.sound_signatures, timestamped=bool(timestamper))


def _mark_pages(update: Update, marker: Marker, order: SealOrder) -> list[_Seal]:
    """Draws all that goes in with the first seal, and returns the seals with the ink that has to wait for each."""
    marker.fill(order.entries)
    seals = []
    for place, mark in order.marks:
        ink = [(area, _content(place, mark, order, area)) for area in place.areas]
        for line in place.date_lines:
            box = line.area.frame
            marker.draw(line.area, appearance.draw_date(date_on(line, order.day), box.width, box.height))
        if widget := place.areas[0].widget:
            field = next(each for each in lineage(update.pdf.get_object(widget)) if "/T" in each)
            later = [each for each in ink if marker.waits_for_its_seal(each[0])]
            seals.append(_Seal(place.id, place.label, later, field))
        elif place.field or place.kind == "signature":
            name = name_of_seal_over(place.field) if place.field else place.id
            seals.append(_Seal(name, place.label, later := ink))
        else:
            later = []
        for area, content in (each for each in ink if each not in later):
            marker.draw(area, content)

    # Overlays need a new field at once, and widgets that are apart from their field may change only before any seal.
    def goes_first(field: Object | None) -> bool:
        return field is None if order.signed_before else field is not None and "/Kids" in field

    seals.sort(key=lambda each: (locking.bars_other_seals(each.field), not goes_first(each.field)))
    if marker.needs_new_field and seals[0].field is not None:
        seals.insert(0, _Seal(f"Marks{update.writer.prev.total_revisions}", None, []))
    return seals


def _content(place: Place, mark: Mark, order: SealOrder, area: InkArea) -> str:
    if place.kind == "initials":
        return appearance.draw_initials(mark, order.evidence.language, area.frame.width, area.frame.height)
    return appearance.draw(mark, order.evidence, area.frame.width, area.frame.height)


def _begin(update: Update, field_name: str, field: Object, key: SealKey, is_first: bool) -> PdfSigningSession:
    metadata = PdfSignatureMetadata(field_name, subfilter=fields.SigSeedSubFilter.PADES)
    form = update.writer.root["/AcroForm"]
    flags = form.get("/SigFlags")
    # To find the field, pyHanko would parse every one that is listed before it.
    listed, (*_, outermost) = form.raw_get("/Fields"), lineage(field)
    form["/Fields"] = generic.ArrayObject([update.reference(outermost)])
    session = PdfSigner(metadata, key, stamp_style=NoOpStampStyle()).init_signing_session(update.writer, True)
    form["/Fields"] = listed
    if not is_first:  # pyHanko has reset them, which its own validator would take for tampering
        form.pop("/SigFlags", None)
        if flags is not None:
            form["/SigFlags"] = flags
    return session


def _fill_in_signature(
    session: PdfSigningSession, order: SealOrder, key: SealKey, lock: fields.FieldMDPSpec | None
) -> PdfTBSDocument:
    session.system_time = datetime.fromisoformat(order.evidence.signed_at)
    room = _SIGNATURE_ROOM + key.size + (_TIMESTAMP_ROOM if session.timestamper else 0)
    field = session.sig_field
    kids = dict.pop(field, "/Kids", None)  # pyHanko refuses several widgets, though it is to draw in none
    unsigned = session.prepare_tbs_document(validation_info=None, bytes_reserved=2 * room)  # in hexadecimal
    if kids is not None:
        dict.__setitem__(field, generic.pdf_name("/Kids"), kids)
    field["/V"].update(_statements(order))
    if lock:
        permissions = field["/Lock"].get("/P") if "/Lock" in field else None
        setup = SigMDPSetup(session.md_algorithm, False, lock, permissions and fields.MDPPerm(permissions))
        setup.apply(field.raw_get("/V"), session.pdf_out)
    return unsigned


def _repeat_on_widgets(session: PdfSigningSession) -> None:
    """Poppler looks for a signature on the widget, and not on the field that the widget belongs to."""
    field = session.sig_field
    for widget in field.get_and_apply("/Kids", list, default=()):
        widget.get_object()["/V"] = field.raw_get("/V")
        session.pdf_out.mark_update(widget)


async def _sign(session: PdfSigningSession, unsigned: PdfTBSDocument, output: BinaryIO, in_place: bool) -> None:
    digest, _ = unsigned.digest_tbs_document(output=None if in_place else output, in_place=in_place, chunk_size=CHUNK)
    attributes = PdfCMSSignedAttributes(signing_time=session.system_time)
    signed = await unsigned.perform_signature(digest.document_digest, attributes)
    await signed.post_signature_processing(output)


def _statements(order: SealOrder) -> dict[generic.NameObject, Any]:
    """The first three are what any PDF reader shows."""
    shown = {
        "/Name": appearance.signer(order.marks[0][1], order.evidence),
        "/Location": plain(order.evidence.station),
        "/Reason": plain(order.evidence.consent),
    }
    text = evidence.as_text(order.evidence)
    parts = [generic.pdf_string(text[at : at + _LONGEST_STRING]) for at in range(0, len(text), _LONGEST_STRING)]
    return {
        **{generic.pdf_name(name): generic.pdf_string(words) for name, words in shown.items() if words},
        generic.pdf_name(evidence.PDF_KEY): parts[0] if len(parts) == 1 else generic.ArrayObject(parts),
    }
