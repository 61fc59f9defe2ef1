"""The station's handle on everything that opens a PDF. The work itself is in `worker`, in a process of its own."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from kiosk.outcomes import Code, KioskError, StepFailed
from kiosk.signing.model import Document, Evidence, Mark, Picture, Sealed, SealSettings
from kiosk.signing.refusal import Refusal
from kiosk.signing.verdict import Verdict
from kiosk.workers.process import Worker, WorkerLost, WorkerStalled

_FILE_SECONDS = 60.0
_PAGE_SECONDS = 20.0
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}  # a warning can quote the document

log = logging.getLogger(__name__)


class Notary:
    """Starts its worker when needed and ends it when idle. All state is in files, so a lost worker costs little."""

    def __init__(self, settings: SealSettings, idle_seconds: float = 60) -> None:
        self._settings = settings
        self._idle_seconds = idle_seconds
        self._worker: Worker | None = None
        self._turn = asyncio.Lock()
        self._retirement: asyncio.TimerHandle | None = None
        self._warming: asyncio.Task[None] | None = None

    def warm(self) -> None:
        """Have a worker ready for the next minute. Cheap enough to call at every stroke of the pen."""
        if self._worker and self._worker.alive:
            self._retire_later()
        elif not self._warming or self._warming.done():
            self._start_warming(None)

    async def prepare(
        self,
        original: Path | None,
        folder: Path,
        *,
        document_id: str,
        field: str | None,
        anchor: str | None,
        now: datetime | None = None,
    ) -> Document:
        """Repair if need be, find the ink's place and try the seal. `original` must stay until it is sealed.

        `now` is the corrected time, by which an organisation's certificate must be valid.
        """
        request = original, folder, document_id, field, anchor, now or datetime.now(UTC)
        try:
            document: Document = await self._call("prepare", self._settings, *request)
        except WorkerLost:
            raise Refusal("is so damaged or complex that reading it failed").of(document_id) from None
        if document.file:  # while the visitor is greeted
            self._start_warming(document)
        return document

    async def render(self, document: Document, page: int, width: int) -> Picture:
        """One page, `width` pixels wide unless that would be huge."""
        try:
            return cast(Picture, await self._call("render", document, page, width, seconds=_PAGE_SECONDS))
        except (WorkerLost, Refusal):
            raise Refusal(f"cannot be shown, as page {page + 1} fails to draw").of(document.document_id) from None

    async def seal(self, document: Document, mark: Mark, evidence: Evidence, target: Path) -> Sealed:
        """Write the signed file: whole, synced and validated, or not at all."""
        try:
            sealed: Sealed = await self._call("seal", self._settings, document, mark, evidence, target)
        except WorkerLost:
            reason = "The station failed while sealing the signature; ask for the signature again."
            raise StepFailed(Code.INTERNAL_ERROR, reason) from None
        if sealed.timestamp_trouble:
            log.warning("Sealed without a timestamp (%s). Check signing.timestamp_url.", sealed.timestamp_trouble)
        return sealed

    async def verify(self, file: Path) -> Verdict:
        try:
            return cast(Verdict, await self._call("verify", self._settings, file))
        except WorkerLost:
            return Verdict(False, "Not valid: the file is so damaged or complex that checking it failed.")

    async def check_seal(self) -> str:
        try:
            return cast(str, await self._call("check_seal", self._settings))
        except WorkerLost:
            raise KioskError("The signing process does not start. Install patchwork-kiosk again.") from None

    async def look(self, file: Path) -> Document:
        """Any PDF, for `render` alone."""
        try:
            return cast(Document, await self._call("look", file, seconds=_PAGE_SECONDS))
        except (WorkerLost, Refusal):
            raise Refusal("cannot be shown").of(file.name) from None

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        if self._retirement:
            self._retirement.cancel()
        if self._worker:
            self._worker.kill()
        self._worker = None

    def _start_warming(self, expected: Document | None) -> None:
        if self._warming:
            self._warming.cancel()
        self._warming = asyncio.create_task(self._warm(expected))

    async def _warm(self, expected: Document | None) -> None:
        with suppress(WorkerLost, KioskError, Refusal, OSError):  # the call that needs it meets it again and reports it
            await self._call("warm", self._settings, expected)

    async def _call(self, function: str, *arguments: object, seconds: float = _FILE_SECONDS) -> Any:
        # Calls take turns here, so that a deadline counts work and not waiting, and a cancelled one is never sent.
        async with self._turn:
            try:
                return await self._running().call(function, *arguments, seconds=seconds)
            except WorkerLost as loss:
                if isinstance(loss, WorkerStalled) or self._worker is None:
                    raise
                # The crash may be the doing of an earlier call or of the system, and every function may be repeated.
                return await self._running().call(function, *arguments, seconds=seconds)
            finally:
                self._retire_later()

    def _running(self) -> Worker:
        if not (self._worker and self._worker.alive):
            self._worker = Worker("kiosk.signing.worker", _ENVIRONMENT)
        return self._worker

    def _retire_later(self) -> None:
        if self._retirement:
            self._retirement.cancel()
        if self._worker:
            self._retirement = asyncio.get_running_loop().call_later(self._idle_seconds, self._retire)

    def _retire(self) -> None:
        if self._worker and not self._turn.locked():
            self._worker.kill()
