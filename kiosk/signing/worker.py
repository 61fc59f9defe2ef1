"""The functions that `SigningService` calls in its sealing process. Each may be repeated after a crash."""

import kiosk.signing.offline  # noqa: F401

# isort: split

import asyncio
import gc
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pyhanko.sign.timestamps import TimeStamper

from kiosk import files
from kiosk.outcomes import Code, KioskError, StepFailed
from kiosk.signing import contents, fonts, keys, record_page, sealing, timestamps
from kiosk.signing.appearances import embedded_font  # noqa: F401  # or the first seal with a value would wait for it
from kiosk.signing.forms.model import Entry, Form
from kiosk.signing.forms.packing import PackedForm, pack
from kiosk.signing.incremental import Update
from kiosk.signing.marking import Marker
from kiosk.signing.model import Document, PreparedDocument, Sealed, SealSettings
from kiosk.signing.places.model import PlaceRequest
from kiosk.signing.preparation import Preparation, trial_order
from kiosk.signing.refusal import Refusal, refusing
from kiosk.signing.sitting import SealOrder
from kiosk.web import WebError

# The libraries quote the document when they complain.
logging.disable()
gc.freeze()  # or a collection that walks all their modules may fall into a seal
# Never closed: that would wait for a hung name look-up. `asyncio.Runner` would take the `repr` of each result, twice.
_run = asyncio.new_event_loop().run_until_complete
_opened: dict[tuple[Path, int], Update] = {}
"""At most one, opened by `warm`. It only saves time."""


def provide_key(settings: SealSettings) -> str | None:
    with _reported(""):
        return keys.provide_key(settings)


def warm(settings: SealSettings, expected: Path | None) -> None:
    """Does now whatever the seal would otherwise wait for: imports, fonts, the key, and opening the document."""
    fonts.formal()
    if settings.timestamp_url:
        timestamps.client()
    if expected:
        _opened[_version(expected)] = _open(expected)
        return
    if not keys.has_key(settings):  # making one is left to a call whose notice is heard
        return
    order = trial_order(_record(""), [record_page.PLACE])
    with Update(_record_page(order)) as update:
        _run(sealing.seal(update, order, keys.seal_key(settings), io.BytesIO()))


def prepare(
    settings: SealSettings,
    original: Path | None,
    folder: Path,
    document_id: str,
    request: PlaceRequest,
    now: datetime,
    trial: bool,
    first: frozenset[str] | None,
) -> tuple[PreparedDocument, PackedForm]:
    """The document without its form, and the form."""
    with _reported(document_id):
        key = keys.seal_key(settings)
        if settings.pkcs12_file:
            keys.check_in_force(key.certificate, now)
        if original is None:
            warm(settings, None)
            return _record(document_id), pack(Form())
        preparation = Preparation(original, files.make_folder(folder), document_id, request, key, trial, first)
        document = _run(preparation.document())
        return replace(document, form=Form()), pack(document.form)


def whole_form(document: PreparedDocument) -> PackedForm:
    with _reported(document.id):
        return pack(contents.whole_form(document))


def seal(settings: SealSettings, order: SealOrder, target: Path) -> Sealed:
    with _reported(order.evidence.document_id):
        key = keys.seal_key(settings)
        fingerprint, trouble = key.certificate.sha256.hex(), None
        if settings.timestamp_url:
            try:
                _seal(order, key, target, timestamps.TimestampServer(settings.timestamp_url))
                return Sealed(fingerprint, timestamped=True)
            except (Refusal, WebError) as error:  # a fault that is not the server's comes again below
                trouble = str(error) if isinstance(error, WebError) else "the server's answer was no valid timestamp"
        _seal(order, key, target, None)
        return Sealed(fingerprint, timestamped=False, timestamp_trouble=trouble)


def write_unsigned(file: Path, entries: tuple[Entry, ...], target: Path) -> None:
    with refusing("cannot be filled in"), _open(file) as update, files.replacing(target) as output:
        Marker(update, signed_before=False, certified=False).fill(entries)  # overlays would need a seal
        update.write(output)


def check_seal(settings: SealSettings) -> str:
    fonts.sans()
    return keys.describe(settings)


def _record(document_id: str) -> PreparedDocument:
    return PreparedDocument(Document(None, (), document_id), None, clear_paper=record_page.PLACE)


def _record_page(order: SealOrder) -> bytes:
    return record_page.make(order.marks[0][1], order.evidence)


def _version(file: Path) -> tuple[Path, int]:
    return file, file.stat().st_mtime_ns


def _open(file: Path) -> Update:
    while _opened:
        version, update = _opened.popitem()
        if version == _version(file):
            return update
        update.close()
    with refusing(sealing.NO_SEAL):
        return Update(file)


def _seal(order: SealOrder, key: keys.SealKey, target: Path, timestamper: TimeStamper | None) -> None:
    with _open(order.file) if order.file else Update(_record_page(order)) as update, files.replacing(target) as output:
        _run(sealing.seal(update, order, key, output, timestamper))


@contextmanager
def _reported(document_id: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.of(document_id) from None
    except StepFailed:
        raise
    except KioskError as error:
        reason = f"The station cannot seal any document until staff fix it: {error}"
        raise StepFailed(Code.INTERNAL_ERROR, reason) from None
