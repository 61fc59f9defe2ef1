"""`verify`."""

import gc
from concurrent.futures import BrokenExecutor
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from kiosk.cli.common import print_json
from kiosk.signing.processes import forked

if TYPE_CHECKING:
    from kiosk.signing.model import SealSettings
    from kiosk.signing.verdict import Verdict


def run_verify(file: Path, config: Path | None, as_json: bool) -> bool:
    with forked() as process:
        process.submit(_import_libraries)  # they and the settings' are most of the time, and can load side by side
        gc.disable()  # collecting while importing frees nothing
        from kiosk import settings
        from kiosk.signing.verdict import UNCHECKABLE
        from kiosk.steps.signature.settings import seal_settings

        try:
            verdict = process.submit(_verify, seal_settings(settings.load(config)), file).result()
        except BrokenExecutor:
            verdict = UNCHECKABLE
    gc.freeze()  # nor does collecting at the exit
    if as_json:
        print_json(asdict(verdict))
    else:
        print(verdict.describe())
    return verdict.ok


def _import_libraries() -> None:
    import kiosk.signing.verification  # noqa: F401


def _verify(settings: "SealSettings", file: Path) -> "Verdict":
    from kiosk.signing.verification import verify

    return verify(settings, file)
