"""`delivery.folder` and `delivery.url`: one attempt to hand over a record's PDF and manifest."""

import asyncio
import contextlib
import logging
import os
import re
import tempfile
from pathlib import Path

import httpx

from kiosk import web
from kiosk.outcomes import KioskError
from kiosk.records import export
from kiosk.records.record import Channel, Record
from kiosk.records.store import Records
from kiosk.settings import Settings, read_secret
from kiosk.station import mounts
from kiosk.workers.threads import detached

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 900
FOLDER_CHECK_SECONDS = 10
_URL = "delivery.url"
_ANY_TAG = re.compile(r"<[a-z!?/]", re.IGNORECASE)
_PAGE_TAG = re.compile(r"<(!doctype\s+html|html|head|body|title|meta|script|form)\b", re.IGNORECASE)


class Destinations:
    def __init__(self, settings: Settings, http: httpx.AsyncClient) -> None:
        self._settings, self._data_dir, self._http = settings.delivery, settings.station.data_dir, http
        wanted: dict[Channel, object] = {"folder": self._settings.folder, "url": self._settings.url}
        self.channels = [channel for channel, target in wanted.items() if target]
        # A hung folder holds on to a thread, so only a few may try at once.
        self._slots = {channel: asyncio.Semaphore(4) for channel in self.channels}

    async def send(self, record: Record, channel: Channel) -> None:
        """Raises `KioskError`."""
        async with self._slots[channel]:
            try:
                if channel == "folder" and self._settings.folder:
                    await detached(self._copy, record, self._settings.folder)
                elif self._settings.url:
                    await self._post(record, self._settings.url)
            except OSError as error:
                raise KioskError(f"delivery.{channel}: {error.strerror}") from None

    async def note_mount(self) -> None:
        """So that a share that goes away before the first delivery is missed too."""
        if self._settings.folder:
            with contextlib.suppress(OSError, KioskError):
                await detached(self._check_mount, self._settings.folder)

    async def check(self) -> str:
        """For `doctor`. It delivers nothing."""
        found = []
        if folder := self._settings.folder:
            await asyncio.wait_for(detached(self._check_folder, folder), FOLDER_CHECK_SECONDS)
            found.append(f"{folder} takes files.")
        if url := self._settings.url:
            async with web.exchange(self._http, _URL, "GET", url, headers=await self._credentials()) as reply:
                web.check_probed(reply, _URL)
                if 300 <= reply.status_code < 400:
                    raise KioskError(f"{_URL} redirects, perhaps to a login page, and a delivery does not follow.")
                if reply.is_success:
                    await _refuse_a_web_page(reply)
            found.append(f"{_URL} answers.")
        return " ".join(found) or "None is set, so results stay in the data folder."

    def _check_folder(self, folder: Path) -> None:
        self._check_mount(folder)
        try_writing(folder)

    def _copy(self, record: Record, folder: Path) -> None:
        mount_point = self._check_mount(folder)
        export.copy_out(record, folder)
        if self._check_mount(folder) != mount_point:
            raise KioskError("delivery.folder: a share was mounted there during the copy.")

    def _check_mount(self, folder: Path) -> Path:
        return mounts.check(folder, self._data_dir, self._queue_earlier_deliveries)

    def _queue_earlier_deliveries(self) -> None:
        """Over a connection of its own, like `records resend`, as `doctor` may be the first to see the share."""
        records = Records(self._data_dir)
        with contextlib.closing(records.table.database):
            if count := records.deliver_again("folder"):
                log.warning("a share is now mounted over delivery.folder, so %d earlier results go there again", count)

    async def _credentials(self) -> dict[str, str]:
        file = self._settings.secret_file
        return web.bearer(await asyncio.to_thread(read_secret, file)) if file else {}

    async def _post(self, record: Record, url: str) -> None:
        await asyncio.to_thread(export.check, record)
        manifest = await asyncio.to_thread(export.manifest, record)
        # A receiver drops a key that it has seen, so news of a refusal needs its own.
        is_news = record.report == "refused" and "url" in record.delivered_to
        headers = {"Idempotency-Key": f"{record.id}-refused" if is_news else record.id} | await self._credentials()
        with record.pdf.open("rb") as pdf:
            parts = {
                "pdf": (f"{record.id}.pdf", pdf, "application/pdf"),
                "manifest": (f"{record.id}.json", manifest, "application/json"),
            }
            async with web.exchange(
                self._http, _URL, "POST", url, UPLOAD_SECONDS, headers=headers, files=parts
            ) as reply:
                if not reply.is_success:
                    raise web.WebError(f"{_URL} answered {reply.status_code}", reply)
                await _refuse_a_web_page(reply)


def try_writing(folder: Path) -> None:
    """The file has no name where the file system allows it, and otherwise a hidden one for an instant."""
    with tempfile.TemporaryFile(dir=folder, prefix=".doctor-", suffix=".part") as file:
        os.write(file.fileno(), b"test")
        os.fsync(file.fileno())


async def _refuse_a_web_page(reply: httpx.Response) -> None:
    """Many servers call every reply text/html, so the body decides: a bare "ok" or JSON is no page."""
    start = (await anext(reply.aiter_text(8192), "")).lstrip("\ufeff \t\r\n")
    says_html = "html" in reply.headers.get("Content-Type", "").lower()
    if (_ANY_TAG if says_html else _PAGE_TAG).search(start) and not start.startswith(("{", "[")):
        raise web.WebError(f"{_URL} answered with a web page, perhaps a login, which is no acknowledgement", reply)
