"""The station's handle on everything that opens a PDF. The work itself is done in other processes."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from kiosk.outcomes import Code, Json, KioskError, StepFailed
from kiosk.signing.description import within_limit
from kiosk.signing.forms.model import Entry
from kiosk.signing.forms.packing import unpack
from kiosk.signing.geometry import Picture
from kiosk.signing.model import Document, Evidence, PreparedDocument, Sealed, SealSettings, Sitting
from kiosk.signing.places.model import PlaceRequest
from kiosk.signing.processes import ENVIRONMENT, FILE_SECONDS, TOO_COMPLEX
from kiosk.signing.reflow.model import Paragraph
from kiosk.signing.refusal import Refusal
from kiosk.signing.sitting import seal_order
from kiosk.signing.verdict import UNCHECKABLE, Verdict
from kiosk.workers.handle import FunctionNames, Worker, WorkerClosed
from kiosk.workers.process import WorkerLost

if TYPE_CHECKING:
    from kiosk.signing import describing, verification, viewing, worker
else:
    describing = verification = viewing = worker = FunctionNames()

P = ParamSpec("P")
T = TypeVar("T")
_PAGE_SECONDS = 20.0
_UNWANTED_PAGE_SECONDS = 0.5

log = logging.getLogger(__name__)


class SigningService:
    """Starts its workers when needed and ends them when idle. All state is in files, so a lost worker costs little.

    Sealing, drawing, describing and verifying each have a process, so that none waits for another.
    """

    def __init__(self, settings: SealSettings, idle_seconds: float = 60) -> None:
        self._settings = settings
        self._sealer, self._viewer, self._describer, self._verifier = (
            Worker(f"kiosk.signing.{module}", ENVIRONMENT, idle_seconds=idle_seconds, retry="after a crash")
            for module in ("worker", "viewing", "describing", "verification")
        )
        # Calls take turns here, so that a deadline counts work and not waiting, and a cancelled one is never sent.
        self._sealer_turn, self._viewer_turn = asyncio.Lock(), asyncio.Lock()
        self._describer_turn, self._verifier_turn = asyncio.Lock(), asyncio.Lock()
        self._warming: asyncio.Task[None] | None = None

    def warm(self) -> None:
        """Have the workers ready for the next minute. Cheap enough to call at every stroke of the pen."""
        if self._viewer.running:
            self._viewer.start()
        if self._sealer.running:
            self._sealer.start()
        elif not self._warming or self._warming.done():
            self._start_warming(None)

    async def prepare_document(
        self,
        original: Path | None,
        folder: Path,
        *,
        document_id: str,
        request: PlaceRequest | None = None,
        now: datetime | None = None,
        trial: bool = True,
        first: frozenset[str] | None = None,
    ) -> PreparedDocument:
        """Repairs if need be, finds the places and tries the seal. `original` and `folder` must stay until the seal.

        `now` is the corrected time, by which an organisation's certificate must be valid. Without `trial`, the request
        need not match anything. With `first`, of a long form only those fields are sure to be read: `with_whole_form`
        reads the rest.
        """
        arguments = original, folder, document_id, request or PlaceRequest(), now or datetime.now(UTC), trial, first
        try:
            await self._provide_key()
            document, form = await self._call(worker.prepare, self._settings, *arguments)
        except WorkerLost:
            raise TOO_COMPLEX.of(document_id) from None
        except StepFailed as failure:
            raise StepFailed(failure.code, failure.reason, **within_limit(failure.facts)) from None
        document = replace(document, form=await unpack(form))
        if document.file:  # while the visitor is greeted
            self._viewer.start()
            if not document.form.unread:
                self._start_warming(document.file)
        return document

    async def with_whole_form(self, document: PreparedDocument) -> PreparedDocument:
        try:
            form = await self._call(worker.whole_form, document)
        except WorkerLost:
            raise TOO_COMPLEX.of(document.id) from None
        self._start_warming(document.file)
        return replace(document, form=await unpack(form))

    async def seal_sitting(
        self, document: PreparedDocument, sitting: Sitting, evidence: Evidence, target: Path
    ) -> tuple[Sealed, Evidence]:
        """Writes the signed file: whole, synced and validated, or not at all. Returns the evidence as it is sealed."""
        order = await asyncio.to_thread(seal_order, document, sitting, evidence)  # a date may have to load fonts
        try:
            await self._provide_key()
            sealed = await self._call(worker.seal, self._settings, order, target)
        except WorkerLost:
            reason = "The station failed while sealing the signature; ask for the signature again."
            raise StepFailed(Code.INTERNAL_ERROR, reason) from None
        if sealed.timestamp_trouble:
            log.warning("Sealed without a timestamp (%s). Check signing.timestamp_url.", sealed.timestamp_trouble)
        return sealed, order.evidence

    async def write_unsigned(self, document: PreparedDocument, entries: Sequence[Entry], target: Path) -> None:
        """Writes the document with these values appended and no new seal: whole and synced, or not at all."""
        assert document.file, "the signature record has no form"
        try:
            await self._call(worker.write_unsigned, document.file, tuple(entries), target)
        except WorkerLost:
            raise TOO_COMPLEX.of(document.id) from None
        except Refusal as refusal:
            raise refusal.of(document.id) from None

    async def look(self, file: Path) -> Document:
        """Any PDF, for `render` and `paragraphs`."""
        try:
            return await self._view(viewing.look, file)
        except (WorkerLost, Refusal):
            raise Refusal("cannot be shown").of(file.name) from None

    async def render(self, document: Document, page: int, width: int, entries: Sequence[Entry] = ()) -> Picture:
        """One page with these values filled in, `width` pixels wide unless that would be huge."""
        assert document.file, "the signature record has no pages to show"
        try:
            return await self._view(viewing.render, document.file, page, width, entries)
        except (WorkerLost, Refusal):
            raise Refusal(f"cannot be shown, as page {page + 1} fails to draw").of(document.document_id) from None

    async def paragraphs(self, document: Document, page: int, entries: Sequence[Entry] = ()) -> tuple[Paragraph, ...]:
        """One page's text in reading order, with these values in it."""
        assert document.file, "the signature record has no pages to show"
        try:
            return await self._view(viewing.paragraphs, document.file, page, entries)
        except (WorkerLost, Refusal):
            raise Refusal(f"cannot be shown, as page {page + 1} cannot be read").of(document.document_id) from None

    async def describe(self, original: Path, document_id: str, skip_fields: int = 0) -> Json:
        try:
            async with self._describer_turn:
                return await self._describer.call(FILE_SECONDS, describing.describe, original, skip_fields)
        except WorkerLost:
            raise TOO_COMPLEX.of(document_id) from None
        except Refusal as refusal:
            raise refusal.of(document_id) from None

    async def verify(self, file: Path) -> Verdict:
        try:
            async with self._verifier_turn:
                return await self._verifier.call(FILE_SECONDS, verification.verify, self._settings, file)
        except WorkerLost:
            return UNCHECKABLE

    async def check_seal(self) -> str:
        try:
            return await self._call(worker.check_seal, self._settings)
        except WorkerLost:
            raise KioskError("The signing process does not start. Install patchwork-kiosk again.") from None

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        for each in (self._sealer, self._viewer, self._describer, self._verifier):
            each.close()

    def _start_warming(self, expected: Path | None) -> None:
        if self._warming:
            self._warming.cancel()
        self._warming = asyncio.create_task(self._warm(expected))

    async def _warm(self, expected: Path | None) -> None:
        # The call that needs the worker meets the same fault and reports it.
        with suppress(WorkerLost, WorkerClosed, KioskError, Refusal, OSError):
            await self._call(worker.warm, self._settings, expected)

    async def _provide_key(self) -> None:
        if notice := await self._call(worker.provide_key, self._settings):
            log.warning("%s", notice)

    async def _call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._sealer_turn:
            return await self._sealer.call(FILE_SECONDS, function, *args, **kwargs)

    async def _view(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A page that is no longer wanted gets a moment to finish, which is cheaper than a new process."""

        def pass_the_turn(call: asyncio.Task[T]) -> None:
            if call.cancelled():
                self._viewer.kill()
            else:
                call.exception()  # nobody else may be waiting for it
            self._viewer_turn.release()

        await self._viewer_turn.acquire()
        call = asyncio.create_task(self._viewer.call(_PAGE_SECONDS, function, *args, **kwargs))
        call.add_done_callback(pass_the_turn)
        try:
            return await asyncio.shield(call)
        except asyncio.CancelledError:
            call.get_loop().call_later(_UNWANTED_PAGE_SECONDS, call.cancel)
            raise
