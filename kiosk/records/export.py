"""Copies a record's files out of the data folder."""

import errno
import shutil
from contextlib import ExitStack
from pathlib import Path

from kiosk import files
from kiosk.outcomes import KioskError
from kiosk.records.record import LEFT_OUT, Record


def check(record: Record) -> None:
    if files.sha256(record.pdf) != record.sha256:
        raise OSError(errno.EIO, "The stored PDF is no longer the one that was captured", str(record.pdf))


def copy_out(record: Record, folder: Path) -> Path:
    """Write `<id>.pdf` and then `<id>.json`, each appearing whole.

    The folder is never made: a missing one may be a share that is not mounted.
    """
    if not record.has_pdf:
        why = "is past its retention time" if record.purged else f"is {record.summary} and holds no PDF"
        raise KioskError(f"Record {record.id} {why}.")
    check(record)
    with ExitStack() as drafts:
        for source in (record.manifest, record.pdf):
            with source.open("rb") as original:
                shutil.copyfileobj(
                    original, drafts.enter_context(files.replacing(folder / (record.id + source.suffix)))
                )
    return folder / f"{record.id}.pdf"


def copy_all(record: Record, folder: Path) -> Path:
    """For a person: a picture of each side that was left out of the PDF too."""
    pdf = copy_out(record, folder)
    for picture in sorted(record.folder.glob(f"{LEFT_OUT}/*/preview.jpg")):
        files.write(folder / f"{record.id}-{LEFT_OUT}-{picture.parent.name}.jpg", picture.read_bytes())
    return pdf
