"""`demo`: the real station, with a practice Patchwork and a practice scanner on loopback."""

import asyncio
import os
import shlex
import sys
import tempfile
from pathlib import Path

import tomlkit

from kiosk import app, files, settings
from kiosk.cli.demo.headless import play, propose
from kiosk.sandbox.console.station_state import StationState
from kiosk.sandbox.server import Sandbox
from kiosk.station import pin
from kiosk.station.station import Station
from kiosk.station.status import Connection
from kiosk.steps.scan.service import ScanService
from kiosk.ui.application import WINDOWED, has_display
from kiosk.ui.player import Player
from kiosk.ui.window.main import Window

PIN = "1234"


def run_demo(headless: bool, folder: Path | None) -> None:
    headless = headless or not has_display() or os.environ.get("QT_QPA_PLATFORM") == "offscreen"
    if headless:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with Sandbox(folder or Path(tempfile.mkdtemp(prefix="patchwork-kiosk-demo-")), persistent=not headless) as sandbox:
        os.environ.update(sandbox.env)
        config = _write_settings(sandbox)
        sandbox.scanner.seconds_per_side = 0.6
        if not headless:
            print(f"Console:   {sandbox.console_url}\nResults:   {sandbox.delivered}\nSettings:  {config}")
            print(f"Doctor:    {_doctor_command(sandbox, config)}")
            print(f"Staff PIN: {PIN}\nClose the window or press Ctrl+C to stop.", flush=True)

        async def company(window: Window, station: Station) -> None:
            _keep_the_console_in_step(station, sandbox)
            await station.status.until(lambda: station.status.connection is Connection.ONLINE)
            await station.environment.service(ScanService).scanner.abilities()
            if headless:
                await play(Player(window), sandbox)
                return
            if not sandbox.patchwork.actions:
                await asyncio.sleep(2)  # time to see the idle screen
                propose(sandbox, "packet")
                propose(sandbox, "scan")
            await asyncio.Event().wait()

        app.run_on_qt(app.serve(settings.load(config), WINDOWED, company))


def _doctor_command(sandbox: Sandbox, config: Path) -> str:
    """The settings alone would not lead it to the practice scanner."""
    variables = (f"{name}={value}" for name, value in sandbox.env.items())
    return shlex.join(["env", *variables, sys.argv[0], "doctor", "--config", str(config)])


def _keep_the_console_in_step(station: Station, sandbox: Sandbox) -> None:
    def tell() -> None:
        on_screen = station.queue.on_screen
        state = StationState(
            station.settings.station.name,
            on_screen.action.tool_call_id if on_screen else None,
            queued=frozenset(tool_call_id for _, tool_call_id in station.queue.actions),
            saved=frozenset(record.tool_call_id for record in station.lifecycle.outgoing if record.unreported),
        )
        sandbox.show_station(state)

    station.queue.follow(tell)
    station.lifecycle.follow(tell)
    tell()


def _write_settings(sandbox: Sandbox) -> Path:
    files.write(sandbox.folder / "staff-pin", pin.hashed(PIN).encode(), 0o600)
    tables = sandbox.settings() | {"screen": {"name": "Example Clinic"}, "staff": {"pin_file": "staff-pin"}}
    tables["station"]["name"] = "demo-desk"
    files.write(file := sandbox.folder / "kiosk.toml", tomlkit.dumps(tables).encode())
    return file
