"""Remembers the station's scanner across restarts, so that another desk's is not taken while it is off."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kiosk import files
from kiosk.scanner.model import Device


class _Note(BaseModel, defer_build=True):
    version: Literal[1] = 1
    device: Device


def load(file: Path) -> Device | None:
    with suppress(OSError, ValueError):
        return _Note.model_validate_json(file.read_bytes()).device
    return None


def save(file: Path, device: Device) -> None:
    with suppress(OSError):  # a command may run without a data folder, and a full disk is reported elsewhere
        files.write(file, _Note(device=device).model_dump_json().encode())
