"""The numbered files of `scan --split`. A hidden note beside them proves which of them a scan wrote."""

import glob
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kiosk import files


class _Note(BaseModel):
    version: Literal[1] = 1
    sha256: dict[str, str] = {}  # by file name


def numbered(out: Path, number: int) -> Path:
    return out.with_stem(f"{out.stem}-{number}")


def existing(out: Path) -> list[Path]:
    """All that are named like a part, whoever wrote them."""
    alike = out.parent.glob(f"{glob.escape(out.stem)}-*{glob.escape(out.suffix)}")
    return sorted(file for file in alike if file.stem.removeprefix(f"{out.stem}-").isdecimal())


def remove_earlier(out: Path, written: Mapping[Path, str]) -> list[Path]:
    """Delete an earlier scan's unchanged parts, and note the hashes of this one's. Returns the others that stay."""
    note_file, earlier = out.with_name(f".{out.name}.parts"), _Note()
    with suppress(OSError, ValueError):
        earlier = _Note.model_validate_json(note_file.read_bytes())
    for file in existing(out):
        with suppress(OSError):  # it stays, and is named
            if file not in written and file.name in earlier.sha256 and earlier.sha256[file.name] == files.sha256(file):
                file.unlink()
    note = _Note(sha256={file.name: sha256 for file, sha256 in written.items()})
    files.write(note_file, note.model_dump_json().encode())
    return [file for file in existing(out) if file not in written]
