"""Owns the loop and the signals, and opens the window before the station is loaded."""

import asyncio
import gc
import importlib
import logging
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from kiosk.api.views import Idle
from kiosk.outcomes import SettingsError
from kiosk.settings import Settings
from kiosk.station import systemd
from kiosk.ui.application import Size
from kiosk.ui.loop import new_loop
from kiosk.ui.screens.idle import Unconfigured
from kiosk.ui.window.main import Window
from kiosk.waiting import first

if TYPE_CHECKING:
    from kiosk.wiring import Companion

log = logging.getLogger(__name__)


def run_on_qt(main: Coroutine[Any, Any, object]) -> None:
    """Until it returns, or SIGTERM or SIGINT comes."""

    async def until_stopped() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await first(main, stop.wait())

    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(until_stopped())
    finally:
        main.close()


async def serve(settings: Settings, size: Size | None, companion: "Companion | None" = None) -> None:
    """Run the station until its window is closed, or until `companion`, which plays a person, returns."""
    with _window(settings, size) as window:
        window.present(Idle())
        await asyncio.sleep(0)  # it is painted before the imports compete with it
        await asyncio.to_thread(importlib.import_module, "kiosk.wiring")
        from kiosk import wiring

        await wiring.run(settings, window, companion)


@contextmanager
def _window(settings: Settings, size: Size | None) -> Iterator[Window]:
    window = Window(settings)
    window.open(size)
    try:
        yield window
    finally:
        window.hide()


async def await_settings(load: Callable[[], Settings], size: Size | None) -> Settings | None:
    """Show what to do until `load` succeeds. None if the window is closed first."""
    gc.enable()

    async def keep_trying() -> Settings:
        shown = None
        while True:
            try:
                return load()
            except SettingsError as error:
                if str(error) != shown:
                    log.warning("not set up: %s", error)
                    window.present(Unconfigured(shown := str(error)))
            await asyncio.sleep(2)

    async def closed() -> None:
        await first(window.closed.wait(), systemd.heartbeat(None))

    with _window(Settings(), size) as window:
        return await first(keep_trying(), closed())
