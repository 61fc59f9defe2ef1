"""Tells a share from the empty folder that is left when it is not mounted.

The station remembers, in its own data folder, the mount point under which it has seen the folder. A share that it
has never seen mounted is known from /etc/fstab, from systemd's mount units, or from lying in a folder of mount points.
Any other looks like a local folder until it is mounted; what was written beneath it is then delivered again.
"""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kiosk import files
from kiosk.outcomes import KioskError

MOUNTS = Path("/proc/self/mountinfo")
FSTAB = Path("/etc/fstab")
UNITS = tuple(Path(root, "systemd/system") for root in ("/etc", "/run"))
FOLDERS_OF_MOUNT_POINTS = tuple(map(Path, ("/mnt", "/media", "/run/media")))
_NOTING = threading.Lock()


@dataclass(frozen=True)
class Mount:
    point: Path
    device: str  # major:minor
    root: Path  # the folder of the file system that shows at `point`
    kind: str
    source: Path


class _Seen(BaseModel, defer_build=True):
    version: Literal[1] = 1
    folder: Path
    mount_point: Path


def check(folder: Path, data_dir: Path, on_covered: Callable[[], None]) -> Path:
    """The folder's mount point. Raises `KioskError` if it should be on a file system that is not mounted.

    `on_covered` is called when a new mount hides what the folder held at the last check.
    """
    real, note = folder.resolve(), data_dir / "delivery-mount.json"
    with suppress(OSError):
        next(real.iterdir(), None)  # wakes an automounter
    mounted, seen = _mount_point(real), _read(note, folder)
    if seen and mounted in seen.mount_point.parents:
        raise KioskError(
            f"delivery.folder: {seen.mount_point} is not mounted. If it is no longer a mount point, delete {note}."
        )
    for listed, file in _configured():
        if real.is_relative_to(listed) and mounted in listed.parents:
            raise KioskError(f"delivery.folder: {listed} is in {file}, but is not mounted.")
    for usual in FOLDERS_OF_MOUNT_POINTS:
        if real.is_relative_to(usual) and mounted in usual.parents:
            raise KioskError(
                f"delivery.folder: {real} is not mounted. If it is meant to be local, move it out of {usual}."
            )
    _note(_Seen(folder=folder, mount_point=mounted), note, on_covered)
    return mounted


def _read(note: Path, folder: Path) -> _Seen | None:
    with suppress(OSError, ValueError):
        seen = _Seen.model_validate_json(note.read_bytes())
        return seen if seen.folder == folder else None
    return None


def _note(now: _Seen, note: Path, on_covered: Callable[[], None]) -> None:
    with _NOTING:
        if (seen := _read(note, now.folder)) != now:
            if seen and seen.mount_point in now.mount_point.parents:
                on_covered()  # first, so that a crash repeats it
                note.unlink()  # a full disk must not make it repeat for ever
            with suppress(OSError):
                files.write(note, now.model_dump_json().encode())


def containing(folder: Path) -> list[Mount]:
    """The mounts on the way down to the folder. The last one holds it."""
    found = []
    for line in MOUNTS.read_text(errors="surrogateescape").splitlines():
        _, _, device, root, point, *_ = line.split(" ")
        kind, source, *_ = line.partition(" - ")[2].split(" ")
        if folder.is_relative_to(_path(point)):
            found.append(Mount(_path(point), device, _path(root), kind, _path(source)))
    return sorted(found, key=lambda mount: len(mount.point.parts))


def _mount_point(folder: Path) -> Path:
    """The deepest that changes where the folder's files go. A sandbox's bind of a folder onto itself does not."""
    found, above = Path("/"), None
    for mount in containing(folder):
        location = mount.device, mount.root / folder.relative_to(mount.point)
        if location != above:
            found, above = mount.point, location
    return found


def _configured() -> Iterator[tuple[Path, Path]]:
    """Each mount point that the system is set up with, and the file that names it."""
    for row in map(str.split, _lines(FSTAB)):
        if len(row) > 2 and not row[0].startswith("#"):
            yield _path(row[1]), FSTAB
    for unit in (unit for folder in UNITS for unit in folder.glob("*.mount")):
        for name, _, value in (line.partition("=") for line in _lines(unit)):
            if name.strip() == "Where":
                yield Path(value.strip()), unit


def _lines(file: Path) -> list[str]:
    try:
        return file.read_text(errors="surrogateescape").splitlines()
    except (FileNotFoundError, PermissionError):
        return []


def _path(escaped: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped))
