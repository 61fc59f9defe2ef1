"""`describe`."""

from concurrent.futures import BrokenExecutor
from pathlib import Path

from kiosk.cli.common import print_json
from kiosk.outcomes import Json, KioskError
from kiosk.signing.processes import TOO_COMPLEX, forked
from kiosk.signing.refusal import Refusal


def run_describe(file: Path, skip_fields: int = 0) -> None:
    try:
        with forked() as process:
            detail = process.submit(_describe, file, skip_fields).result()
    except BrokenExecutor:
        raise TOO_COMPLEX.of(file.name) from None
    except Refusal as refusal:
        raise refusal.of(file.name) from None
    except OSError as error:
        raise KioskError(f"{file} cannot be read ({error.strerror}). Check its name and who may read it.") from None
    print_json(detail)


def _describe(file: Path, skip_fields: int) -> Json:
    from kiosk.signing.describing import describe

    return describe(file, skip_fields)
