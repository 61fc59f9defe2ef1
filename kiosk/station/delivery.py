"""Takes a record's PDF and manifest to `delivery.folder` and `delivery.url`."""

import asyncio

import httpx

from kiosk import web
from kiosk.outcomes import KioskError
from kiosk.records import export
from kiosk.records.record import Channel, Record
from kiosk.settings import DeliverySettings, read_secret
from kiosk.workers.threads import detached

UPLOAD_SECONDS = 900


class Delivery:
    def __init__(self, settings: DeliverySettings, http: httpx.AsyncClient) -> None:
        self._settings, self._http = settings, http
        wanted: dict[Channel, object] = {"folder": settings.folder, "url": settings.url}
        self.channels = [channel for channel, target in wanted.items() if target]
        # A hung folder holds on to a thread, so only a few may try at once.
        self._slots = {channel: asyncio.Semaphore(4) for channel in self.channels}

    async def send(self, record: Record, channel: Channel) -> None:
        """Raises `KioskError`."""
        async with self._slots[channel]:
            try:
                if channel == "folder" and self._settings.folder:
                    await detached(export.copy_out, record, self._settings.folder)
                elif self._settings.url:
                    await self._post(record, self._settings.url)
            except OSError as error:
                raise KioskError(f"delivery.{channel}: {error.strerror}") from None

    async def _post(self, record: Record, url: str) -> None:
        await asyncio.to_thread(export.check, record)
        headers = {"Idempotency-Key": record.id}
        if secret_file := self._settings.secret_file:
            headers |= web.bearer(await asyncio.to_thread(read_secret, secret_file))
        with record.pdf.open("rb") as pdf, record.manifest.open("rb") as manifest:
            parts = {
                "pdf": (f"{record.id}.pdf", pdf, "application/pdf"),
                "manifest": (f"{record.id}.json", manifest, "application/json"),
            }
            who = "delivery.url"
            async with web.exchange(
                self._http, who, "POST", url, UPLOAD_SECONDS, headers=headers, files=parts
            ) as reply:
                if not reply.is_success:
                    raise web.WebError(f"{who} answered {reply.status_code}", reply)
