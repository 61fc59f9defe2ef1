"""Inside QEMU: the session under real systemd, seatd and virtual terminals, with a virtual keyboard and finger."""

import os
import signal
import time
from pathlib import Path

import support
from evdev import AbsInfo, UInput, ecodes
from support import NAME, output, until

from kiosk.sandbox.server import Sandbox

SYSRQ = Path("/proc/sys/kernel/sysrq")
SPAN = 4095
WAYS_OUT = (
    "LEFTCTRL LEFTALT F2",
    "LEFTALT F2",
    "LEFTALT LEFT",
    "LEFTCTRL LEFTALT DELETE",
    "LEFTCTRL LEFTALT BACKSPACE",
    "LEFTALT F4",
    "LEFTCTRL Q",
    "LEFTCTRL C",
    "LEFTMETA ENTER",
    "LEFTMETA LEFTSHIFT E",
    "LEFTALT SYSRQ R",
    "LEFTALT SYSRQ K",
    "LEFTALT SYSRQ B",
    "POWER",
    "SLEEP",
)

keyboard = UInput({ecodes.EV_KEY: range(1, 200)}, name="keyboard")
axes = [(axis, AbsInfo(0, 0, SPAN, 0, 0, 10)) for axis in (ecodes.ABS_X, ecodes.ABS_Y)]
glass = UInput(
    {ecodes.EV_KEY: [ecodes.BTN_TOUCH], ecodes.EV_ABS: axes}, "glass", input_props=[ecodes.INPUT_PROP_DIRECT]
)


def press(chord: str) -> None:
    keys = [ecodes.ecodes[f"KEY_{name}"] for name in chord.split()]
    for key, down in [(key, 1) for key in keys] + [(key, 0) for key in reversed(keys)]:
        keyboard.write(ecodes.EV_KEY, key, down)
        keyboard.syn()
        time.sleep(0.05)


def tap(across: float, down: float) -> None:
    """The picture is turned 90 degrees clockwise, and the touch panel's coordinates are not."""
    glass.write(ecodes.EV_ABS, ecodes.ABS_X, round((1 - down) * SPAN))
    glass.write(ecodes.EV_ABS, ecodes.ABS_Y, round(across * SPAN))
    for touching in (1, 0):
        glass.write(ecodes.EV_KEY, ecodes.BTN_TOUCH, touching)
        glass.syn()
        time.sleep(0.1)


def unit(fact: str, name: str = NAME) -> str:
    return output("systemctl", "show", "--value", "--property", fact, name)


def terminal() -> str:
    return Path("/sys/class/tty/tty0/active").read_text().strip()


def sees(word: str, name: str) -> tuple[float, float]:
    return until(lambda: support.find_word(word, f"booted-{name}"), f"the screen says {word!r}")


def comes_back_after(number: signal.Signals, what: str) -> None:
    station, hold = unit("MainPID"), unit("InvocationID", f"{NAME}-console")
    os.kill(int(station), number)

    def is_back() -> bool:
        press("LEFTCTRL LEFTALT F2")
        assert terminal() == "tty8"
        return unit("MainPID") != station and unit("ActiveState") == "active"

    until(is_back, f"it restarts after {what}, and the terminal stays locked meanwhile", 180)
    assert unit("InvocationID", f"{NAME}-console") == hold


def is_released() -> bool:
    prompt = unit("ActiveState", "getty@tty1") == "active" and terminal() == "tty1"
    return prompt and unit("ActiveState") == "inactive" and SYSRQ.read_text() != "0\n"


until(lambda: unit("ActiveState") == "active", "the session starts at boot")
print(f"    {int(unit('ActiveEnterTimestampMonotonic')) / 1e6:.1f} s after the kernel")

with Sandbox(support.SANDBOX) as sandbox:
    support.set_up(sandbox)
    support.SCREEN_FILE.write_text("rotation = 90\n")
    output("systemctl", "restart", NAME)
    sees("Kiosk", "started")

    before = unit("MainPID")
    for chord in WAYS_OUT:
        press(chord)
    time.sleep(3)
    assert (terminal(), unit("MainPID"), unit("ActiveState")) == ("tty8", before, "active")
    print(f"ok  none of {len(WAYS_OUT)} key combinations leads out")

    comes_back_after(signal.SIGKILL, "a crash")
    comes_back_after(signal.SIGSTOP, "a hang")

    tap(*sees("Staff", "rotated"))
    sees("PIN", "pin")
    for key in (*support.PIN, "ENTER"):
        press(key)
    tap(*sees("Station", "staff"))
    leave = sees("Leave", "station")
    time.sleep(1)  # a quicker tap counts as a double one
    tap(*leave)
    until(is_released, "staff leave by touch on the rotated screen, and get a login prompt")
    press("LEFTALT F2")
    until(lambda: terminal() == "tty2", "the same keyboard switches terminals again")

    assert "is running" in output(NAME, "session", "on") and terminal() == "tty8"
    before = unit("MainPID")
    Path("/usr/sbin/policy-rc.d").unlink()
    output(f"/var/lib/dpkg/info/{NAME}.postinst", "configure", "0")
    until(lambda: unit("MainPID") != before and unit("ActiveState") == "active", "an upgrade's last step restarts it")
    support.scan_something(sandbox)
    assert '"started"' in output("journalctl", "--unit", NAME)
    assert "is off" in output(NAME, "session", "off")
    until(is_released, "`session off` gives a login prompt")
print("All passed.")
