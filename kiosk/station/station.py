"""The station without its window: watcher, then desk, then record, then courier."""

import asyncio

import httpx

from kiosk.patchwork.client import Client
from kiosk.patchwork.push import Push
from kiosk.records.store import Records
from kiosk.settings import Settings
from kiosk.station.courier import Courier
from kiosk.station.delivery import Delivery
from kiosk.station.desk import Desk
from kiosk.station.intake import Intake
from kiosk.station.queue import Queue
from kiosk.station.status import Status
from kiosk.station.watcher import Watcher
from kiosk.steps.screens import Screens
from kiosk.steps.step import Tools


class Station:
    def __init__(self, settings: Settings, records: Records, http: httpx.AsyncClient) -> None:
        self.settings, self.records = settings, records
        self.status, self.queue = Status(), Queue()
        self._client = Client(settings.patchwork, http)
        self.tools = Tools(settings, http, self._client.clock)
        self.courier = Courier(records, self._client, Delivery(settings.delivery, http), self.status)
        intake = Intake(settings.station, records, self.courier, self._client.clock)
        self._watcher = Watcher(self._client, intake, self.queue, self.status, settings.patchwork.poll_seconds)
        self.queue.follow(lambda: self.status.update(waiting=len(self.queue.sightings)))

    async def run(self, screens: Screens) -> None:
        watcher, patchwork = self._watcher, self.settings.patchwork
        desk = Desk(self.tools, screens, self.records, self.queue, watcher, self.courier, self.status)
        try:
            async with asyncio.TaskGroup() as tasks:
                for part in (self.courier, watcher, desk):
                    tasks.create_task(part.run())
                if self.settings.station.scans:
                    tasks.create_task(self.tools.scanner.watch())
                if patchwork.may_push:
                    push = Push(self._client, patchwork.push_url, watcher.turn, watcher.hint)
                    watcher.on_recent_threads = push.follow
                    tasks.create_task(push.run())
        finally:
            await self.tools.close()
