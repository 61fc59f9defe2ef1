"""Wires the station to its window, and owns the root task group."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import httpx

from kiosk import web
from kiosk.outcomes import KioskError, SettingsError
from kiosk.records.store import Records
from kiosk.settings import Settings
from kiosk.station import memory, systemd
from kiosk.station.catalogue import Catalogue
from kiosk.station.staff import StaffService
from kiosk.station.station import Station
from kiosk.ui.staff.table import STAFF_SCREENS
from kiosk.ui.staff.visit import StaffVisits
from kiosk.ui.window.main import Window
from kiosk.waiting import first

log = logging.getLogger(__name__)
Companion = Callable[[Window, Station], Awaitable[object]]


def check_steps(settings: Settings) -> Catalogue:
    """Raises `SettingsError` if one of the station's steps cannot work with these settings."""
    catalogue = Catalogue(settings.station.steps)
    for name, step in catalogue.steps.items():
        try:
            step.service_type.check_settings(settings)
        except SettingsError:
            raise
        except Exception:  # a fault in one step must not stop the others
            log.exception("the step %s failed to check the settings", name)
    return catalogue


def _prepare(settings: Settings) -> tuple[Catalogue, httpx.AsyncClient]:
    """All that is slow about a start, for a thread."""
    catalogue = check_steps(settings)
    catalogue.load_screens()
    return catalogue, web.new_client()


async def run(settings: Settings, window: Window, companion: Companion | None) -> None:
    catalogue, http = await asyncio.to_thread(_prepare, settings)
    records = Records(settings.station.data_dir)
    with records.owned():
        async with http:
            station = Station(settings, catalogue, records, http)
            window.attach(station.status, station.environment.services, STAFF_SCREENS | catalogue.load_screens())
            ends = [window.closed.wait(), *([companion(window, station)] if companion else [])]
            try:
                await first(*ends, _run_parts(station, window))
            except ExceptionGroup as group:
                raise _known_error(group) or group from None


async def _run_parts(station: Station, window: Window) -> None:
    settings = station.settings
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(station.run(window))
        tasks.create_task(StaffVisits(window, StaffService(station), settings.staff.lock_seconds).run())
        tasks.create_task(systemd.heartbeat(station.status, settings.patchwork.poll_seconds))
        if settings.metrics.port or settings.metrics.textfile:
            from kiosk.station import metrics

            tasks.create_task(metrics.publish(station))
        memory.settle()
        log.info("started")


def _known_error(error: BaseException) -> Exception | None:
    if isinstance(error, ExceptionGroup):
        return next(filter(None, map(_known_error, error.exceptions)), None)
    return error if isinstance(error, KioskError | OSError) else None
