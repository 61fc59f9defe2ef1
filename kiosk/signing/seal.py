"""Appends a PAdES signature, whose appearance is the ink and whose dictionary holds the evidence."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Any, BinaryIO

from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.form_tools import get_single_field_annot
from pyhanko.pdf_utils.generic import DictionaryObject, pdf_name
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields
from pyhanko.sign.signers import PdfSignatureMetadata, PdfSigner
from pyhanko.sign.signers.pdf_cms import PdfCMSSignedAttributes
from pyhanko.sign.timestamps import TimeStamper
from pyhanko.stamp import NoOpStampStyle

from kiosk.signing import appearance, timestamps
from kiosk.signing.keys import SealKey
from kiosk.signing.lettering import UNSEEN_FONT, UNSEEN_FONT_ENTRIES, plain
from kiosk.signing.model import Evidence, Mark, Spot
from kiosk.signing.validation import EVIDENCE_KEY

_SIGNATURE_ROOM = 3000
_CHUNK = 1 << 20


class Sealing:
    """A document that has been read and has its field, and now waits for the ink. It can be finished once."""

    def __init__(self, reader: PdfFileReader, spot: Spot, key: SealKey, timestamper: TimeStamper | None) -> None:
        self._spot = spot
        self._writer = writer = IncrementalPdfFileWriter.from_reader(reader)
        writer.IO_CHUNK_SIZE = _CHUNK
        self._room = 2 * (_SIGNATURE_ROOM + key.size + (timestamps.ROOM if timestamper else 0))  # as hex digits
        new_field = fields.SigFieldSpec(spot.field, on_page=spot.page, box=_rect(spot))
        signer = PdfSigner(
            PdfSignatureMetadata(spot.field, subfilter=fields.SigSeedSubFilter.PADES),
            key,
            timestamper=timestamper,
            stamp_style=NoOpStampStyle(),
            new_field_spec=None if spot.field_exists else new_field,
        )
        form = writer.root.get_and_apply("/AcroForm", lambda value: value, default={})
        need_appearances = form.get("/NeedAppearances")
        self._session = signer.init_signing_session(writer, existing_fields_only=spot.field_exists)
        self._session.timestamper = timestamper  # never a server that the document names
        if need_appearances is not None:
            # pyHanko drops it. A form that still has it was signed before, and its values would vanish without it.
            form[pdf_name("/NeedAppearances")] = need_appearances

    async def finish(self, mark: Mark, evidence: Evidence, output: BinaryIO) -> None:
        session = self._session
        self._draw(get_single_field_annot(session.sig_field), mark, evidence)
        session.system_time = datetime.fromisoformat(evidence.signed_at)
        unsigned = session.prepare_tbs_document(validation_info=None, bytes_reserved=self._room)
        stated = {
            "/Name": appearance.signer(mark, evidence),
            "/Location": plain(evidence.station),
            "/Reason": plain(evidence.consent),
            EVIDENCE_KEY: json.dumps(asdict(evidence)),
        }
        session.sig_field["/V"].update(
            {pdf_name(key): generic.pdf_string(text) for key, text in stated.items() if text}
        )
        digest, _ = unsigned.digest_tbs_document(output=output, chunk_size=_CHUNK)
        attributes = PdfCMSSignedAttributes(signing_time=session.system_time)
        signed = await unsigned.perform_signature(digest.document_digest, attributes)
        await signed.post_signature_processing(output)

    def _draw(self, widget: DictionaryObject, mark: Mark, evidence: Evidence) -> None:
        box, (a, b, c, d, _, _) = self._spot.box, self._spot.to_page
        corners = [float(number.get_object()) for number in widget["/Rect"]]
        (left, right), (bottom, top) = sorted(corners[::2]), sorted(corners[1::2])
        x, y = _on_page(self._spot, box.left, box.bottom)
        upright = f"{a:g} {b:g} {-c:g} {-d:g} {x - left:.3f} {y - bottom:.3f} cm\n"
        courier = _names(**UNSEEN_FONT_ENTRIES)
        stream = generic.StreamObject(
            _names(Type="XObject", Subtype="Form"),
            stream_data=(upright + appearance.draw(mark, evidence, box.width, box.height)).encode(),
        )
        size = (0, 0, round(right - left, 3), round(top - bottom, 3))
        stream[pdf_name("/BBox")] = generic.ArrayObject(map(generic.FloatObject, size))
        stream[pdf_name("/Resources")] = _dictionary({"/Font": _dictionary({UNSEEN_FONT: _dictionary(courier)})})
        stream.compress()  # type: ignore[no-untyped-call]
        widget[pdf_name("/AP")] = _dictionary({"/N": self._writer.add_object(stream)})
        widget.pop("/AS", None)
        self._writer.update_container(widget)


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
