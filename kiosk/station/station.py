"""The station without its window: watcher, queue, step runner, record, and then delivery and report."""

import asyncio
import logging

import httpx

from kiosk.api import Environment, Service
from kiosk.api.views import Screens
from kiosk.patchwork.client import Client
from kiosk.patchwork.push import Push
from kiosk.records.store import Records
from kiosk.settings import Settings
from kiosk.signing.model import SealSettings
from kiosk.signing.service import SigningService
from kiosk.station.attempt import Dependencies
from kiosk.station.catalogue import Catalogue, contained
from kiosk.station.delivery import DeliveryQueue
from kiosk.station.destinations import Destinations
from kiosk.station.housekeeping import Housekeeping
from kiosk.station.intake import Intake
from kiosk.station.lifecycle import RecordLifecycle
from kiosk.station.queue import Queue
from kiosk.station.reporter import OutcomeReporter
from kiosk.station.retries import Retries
from kiosk.station.runner import StepRunner
from kiosk.station.status import Status
from kiosk.station.watcher import Watcher

log = logging.getLogger(__name__)


class Station:
    def __init__(self, settings: Settings, catalogue: Catalogue, records: Records, http: httpx.AsyncClient) -> None:
        self.settings, self.catalogue, self.records = settings, catalogue, records
        self.status, self.queue = Status(), Queue()
        self._client = Client(settings.patchwork, http)
        self.environment = Environment(settings, http, self._client.clock)
        self.catalogue.start_services(self.environment)
        self.lifecycle = RecordLifecycle(settings, records, self._client.clock, self.status)
        self.viewer = SigningService(SealSettings(settings.station.name, records.data_dir / "keys"))
        self.retries = Retries(self.status)
        self.queue.follow(lambda: self.status.update(waiting=len(self.queue.actions)))

    async def run(self, screens: Screens) -> None:
        settings, patchwork, lifecycle, status = self.settings, self.settings.patchwork, self.lifecycle, self.status
        intake = Intake(settings.station, self.catalogue, self.records, lifecycle)
        watcher = Watcher(self._client, intake, lifecycle, self.queue, status, patchwork.poll_seconds)
        dependencies = Dependencies(self.environment, self.catalogue, self.records, lifecycle, self.queue)
        housekeeping = Housekeeping(self.environment, self.records, self.queue, status, self.viewer)
        runner = StepRunner(dependencies, screens, watcher, housekeeping, status)
        delivery = DeliveryQueue(lifecycle, Destinations(settings, self.environment.http), self.retries)
        reporter = OutcomeReporter(lifecycle, self._client, self.retries, status)
        try:
            async with asyncio.TaskGroup() as tasks:
                for part in (watcher, runner, lifecycle, delivery, reporter, self.retries):
                    tasks.create_task(part.run())
                for service in self.environment.services:
                    tasks.create_task(_run_service(service))
                if patchwork.may_push:
                    push = Push(self._client, patchwork.push_url, watcher.turn, watcher.hint)
                    watcher.on_recent_threads = push.follow
                    tasks.create_task(push.run())
        finally:
            self.viewer.close()
            await self.environment.close()


async def _run_service(service: Service) -> None:
    try:
        await contained(service.run)
    except Exception:  # the other steps carry on
        log.exception("the background work of %s failed", type(service).__name__)
