"""Options and output that several commands share."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

Config = Annotated[Path | None, typer.Option("--config", help="The settings file.", metavar="FILE")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=str))


def mention_sudo(config: Path | None) -> None:
    """Without sudo, a command that was meant for the installed station would quietly work on the user's own."""
    from kiosk import settings

    if config is None and settings.SYSTEM_FILE.parent.exists() and settings.default_file() != settings.SYSTEM_FILE:
        print(f"This uses {settings.default_file()}. For the installed station, use sudo.", file=sys.stderr)
