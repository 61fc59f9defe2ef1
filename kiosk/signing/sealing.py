"""Appends a PAdES signature, whose appearance is the ink and whose dictionary holds the evidence."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Any, BinaryIO

from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.form_tools import get_single_field_annot
from pyhanko.pdf_utils.generic import DictionaryObject, pdf_name
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields
from pyhanko.sign.signers import PdfSignatureMetadata, PdfSigner
from pyhanko.sign.signers.pdf_cms import PdfCMSSignedAttributes
from pyhanko.sign.signers.pdf_signer import PdfSigningSession
from pyhanko.sign.timestamps import TimeStamper
from pyhanko.stamp import NoOpStampStyle

from kiosk.signing import appearance, timestamps, validation
from kiosk.signing.keys import SealKey
from kiosk.signing.lettering import UNSEEN_FONT, UNSEEN_FONT_ENTRIES, plain
from kiosk.signing.model import Document, Evidence, Mark, Spot
from kiosk.signing.refusal import refusing

_SIGNATURE_ROOM = 3000
_CHUNK = 1 << 20
_NO_SEAL = "does not take a seal"


class Appender(IncrementalPdfFileWriter):
    IO_CHUNK_SIZE = _CHUNK

    def _update_meta(self) -> None:
        """Leaves the metadata alone: it is often malformed, and pyHanko would date it by the station's own clock."""


class Draft:
    """A document that has been read and given its field, and waits for the ink. It can be sealed once."""

    def __init__(self, source: BinaryIO, document: Document, key: SealKey, *, strict: bool = False) -> None:
        assert document.spot, "only a prepared document can be sealed"
        self.source, self.document, self.key, self._spot = source, document, key, document.spot
        with refusing(_NO_SEAL):
            self._writer = Appender.from_reader(validation.read(source, strict=strict))
            self._session = _begin(self._writer, self._spot, key, document.signed_before)

    async def seal(
        self, output: BinaryIO, mark: Mark, evidence: Evidence, timestamper: TimeStamper | None = None
    ) -> None:
        """Writes the sealed file and checks it, or raises `Refusal`."""
        session, spot = self._session, self._spot
        session.timestamper = timestamper  # never a server that the document names
        session.system_time = datetime.fromisoformat(evidence.signed_at)
        room = _SIGNATURE_ROOM + self.key.size + (timestamps.ROOM if timestamper else 0)
        with refusing(_NO_SEAL):
            _draw(self._writer, spot, get_single_field_annot(session.sig_field), mark, evidence)
            unsigned = session.prepare_tbs_document(validation_info=None, bytes_reserved=2 * room)  # in hexadecimal
            session.sig_field["/V"].update(_statements(mark, evidence))
            digest, _ = unsigned.digest_tbs_document(output=output, chunk_size=_CHUNK)
            attributes = PdfCMSSignedAttributes(signing_time=session.system_time)
            signed = await unsigned.perform_signature(digest.document_digest, attributes)
            await signed.post_signature_processing(output)
            await validation.confirm(output, spot.field, self.document.sound_signatures, timestamped=bool(timestamper))


def _begin(writer: IncrementalPdfFileWriter, spot: Spot, key: SealKey, signed_before: bool) -> PdfSigningSession:
    signer = PdfSigner(
        PdfSignatureMetadata(spot.field, subfilter=fields.SigSeedSubFilter.PADES),
        key,
        stamp_style=NoOpStampStyle(),
        new_field_spec=None if spot.field_exists else fields.SigFieldSpec(spot.field, spot.page, _rect(spot)),
    )
    form = writer.root.get_and_apply("/AcroForm", lambda value: value, default={})
    flags = form.get("/SigFlags")
    session = signer.init_signing_session(writer, existing_fields_only=spot.field_exists)
    if signed_before:  # pyHanko has reset them, which its own validator would take for tampering
        form.pop("/SigFlags", None)
        if flags is not None:
            form["/SigFlags"] = flags
    return session


def _statements(mark: Mark, evidence: Evidence) -> dict[generic.NameObject, generic.PdfObject]:
    """The first three are what any PDF reader shows."""
    stated = {
        "/Name": appearance.signer(mark, evidence),
        "/Location": plain(evidence.station),
        "/Reason": plain(evidence.consent),
        validation.EVIDENCE_KEY: json.dumps(asdict(evidence)),
    }
    return {pdf_name(name): generic.pdf_string(text) for name, text in stated.items() if text}


def _draw(
    writer: IncrementalPdfFileWriter, spot: Spot, widget: DictionaryObject, mark: Mark, evidence: Evidence
) -> None:
    box, (a, b, c, d, _, _) = spot.box, spot.to_page
    corners = [float(number.get_object()) for number in widget["/Rect"]]
    (left, right), (bottom, top) = sorted(corners[::2]), sorted(corners[1::2])
    x, y = _on_page(spot, box.left, box.bottom)
    upright = f"{a:g} {b:g} {-c:g} {-d:g} {x - left:.3f} {y - bottom:.3f} cm\n"
    content = upright + appearance.draw(mark, evidence, box.width, box.height)
    set_appearance(writer, widget, content, right - left, top - bottom)


def set_appearance(
    writer: IncrementalPdfFileWriter, widget: DictionaryObject, content: str, width: float, height: float
) -> None:
    stream = generic.StreamObject(_names(Type="XObject", Subtype="Form"), stream_data=content.encode())
    stream["/BBox"] = generic.ArrayObject(map(generic.FloatObject, (0, 0, round(width, 3), round(height, 3))))
    stream["/Resources"] = _dictionary(
        {"/Font": _dictionary({UNSEEN_FONT: _dictionary(_names(**UNSEEN_FONT_ENTRIES))})}
    )
    stream.compress()  # type: ignore[no-untyped-call]
    widget["/AP"] = _dictionary({"/N": writer.add_object(stream)})
    widget.pop("/AS", None)
    writer.update_container(widget)


def _on_page(spot: Spot, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = spot.to_page
    return a * x + c * y + e, b * x + d * y + f


def _rect(spot: Spot) -> Any:
    xs, ys = zip(
        _on_page(spot, spot.box.left, spot.box.top), _on_page(spot, spot.box.right, spot.box.bottom), strict=True
    )
    return min(xs), min(ys), max(xs), max(ys)


def _names(**entries: str) -> dict[str, generic.PdfObject]:
    return {f"/{key}": pdf_name(f"/{value}") for key, value in entries.items()}


def _dictionary(entries: dict[str, generic.PdfObject]) -> DictionaryObject:
    return DictionaryObject(entries)  # type: ignore[no-untyped-call]
