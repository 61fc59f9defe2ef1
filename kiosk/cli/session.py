"""`session`: boot-to-kiosk, which is the installed package's systemd unit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import typer

from kiosk import settings
from kiosk.outcomes import KioskError

UNIT = "patchwork-kiosk.service"
# Absent while an image is being prepared, where the unit can be enabled but not started.
SYSTEMD_RUNNING = Path("/run/systemd/system")


def run_session(state: str) -> None:
    if not shutil.which("systemctl") or UNIT not in _systemctl("list-unit-files").stdout:
        raise KioskError("The kiosk session comes with the package. Build it with `./dev deb` and install it.")
    if state != "status":
        _turn(state)
    at_boot = "on" if _systemctl("is-enabled").returncode == 0 else "off"
    now = _systemctl("is-active").stdout.strip() if SYSTEMD_RUNNING.exists() else "inactive"
    wording = {"active": "running", "inactive": "not running", "activating": "starting", "deactivating": "stopping"}
    print(f"Boot-to-kiosk is {at_boot}. The session is {wording.get(now, 'stopped after a failure')}.")


def _turn(state: str) -> None:
    if os.geteuid() != 0:
        raise KioskError(f"Only root can do that. Run `sudo patchwork-kiosk session {state}`.")
    if state == "on" and sys.stdin.isatty() and not _staff_can_leave():
        print("Until `patchwork-kiosk setup` has set a connection and a staff PIN, nobody can leave at the screen.")
        typer.confirm("Lock this machine anyway?", abort=True)
    at_boot, now = ("enable", "start") if state == "on" else ("disable", "stop")
    for verb in (at_boot, now) if SYSTEMD_RUNNING.exists() else (at_boot,):
        if (answer := _systemctl(verb)).returncode:
            if verb == "start":  # or it would retry for ever, behind a locked black screen
                _turn("off")
            cause = answer.stderr.strip().partition("\n")[0].rstrip(".")
            raise KioskError(f"Could not {verb} the session: {cause}. See `journalctl -b -u 'patchwork-kiosk*'`.")


def _staff_can_leave() -> bool:
    loaded = settings.load(settings.SYSTEM_FILE)
    return loaded.patchwork.connected and loaded.staff.pin_file is not None


def _systemctl(verb: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["systemctl", verb, UNIT], capture_output=True, text=True, check=False)
