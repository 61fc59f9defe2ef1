"""The demo as a newcomer starts it, on a display."""

import os
import shlex
import subprocess

from tests.support.running import KIOSK


def output(command, env):
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60).stdout


def test_the_window_fits_a_small_display_and_the_printed_doctor_finds_the_practice_scanner(display, tmp_path):
    env = os.environ | display | {"SANE_CONFIG_DIR": str(tmp_path)}
    (tmp_path / "dll.conf").touch()  # no drivers, unless the printed command brings its own
    command = [KIOSK, "demo", "--folder", tmp_path / "my demo"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            doctor = next(line for line in demo.stdout if line.startswith("Doctor:")).removeprefix("Doctor:")
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Patchwork Kiosk", "getwindowgeometry"]
            assert "800x480" in output(find, env)
            assert "Practice Scanner" in output(shlex.split(doctor), env)
        finally:
            demo.terminate()
