"""The commands. Each imports what it needs when it runs, so that none pays for the others."""

import gc
import signal
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kiosk.cli import models, records
from kiosk.cli.common import AsJson, Config, print_json
from kiosk.cli.doctor.command import doctor
from kiosk.cli.scan import scan
from kiosk.cli.separator import separator
from kiosk.cli.setup.command import setup
from kiosk.outcomes import KioskError

app = typer.Typer(
    help="A front-desk station that collects signatures and scans paper for Patchwork agents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def run(
    config: Config = None,
    windowed: Annotated[bool, typer.Option("--windowed", help="In a window, for a desktop.")] = False,
) -> None:
    """Run the station, full screen."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # until the loop takes over
    gc.disable()  # until the station has started: collecting while importing frees nothing
    from kiosk.cli.run import run_station
    from kiosk.ui.application import WINDOWED

    run_station(config, WINDOWED if windowed else None)


@app.command()
def demo(
    headless: Annotated[bool, typer.Option("--headless", help="Play the steps on a virtual screen and exit.")] = False,
    folder: Annotated[Path | None, typer.Option(help="Where results go. A new temporary folder by default.")] = None,
) -> None:
    """Run the station with a practice Patchwork and a practice scanner."""
    from kiosk.cli.demo.command import run_demo

    run_demo(headless, folder)


app.command()(setup)
app.command()(doctor)


@app.command()
def session(state: Annotated[Literal["on", "off", "status"], typer.Argument()]) -> None:
    """Turn boot-to-kiosk on or off. It needs the installed package, and root."""
    from kiosk.cli.session import run_session

    run_session(state)


app.add_typer(records.app, name="records")
app.add_typer(models.app, name="models")


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A signed PDF.")], config: Config = None, as_json: AsJson = False
) -> None:
    """Say who signed a PDF and whether it has changed. Exits 0 only for an unchanged file with a trusted seal."""
    from kiosk.cli.verify import run_verify

    raise typer.Exit(0 if run_verify(file, config, as_json) else 1)


@app.command()
def describe(
    file: Annotated[Path, typer.Argument(help="A PDF.")],
    skip_fields: Annotated[
        int, typer.Option(min=0, help="For a long form: the next_skip_fields that was printed.")
    ] = 0,
    config: Config = None,
    as_json: AsJson = True,
) -> None:
    """Print a document's pages, places to sign and fields as JSON, as describe_document reports them."""
    from kiosk.cli.describe import run_describe

    run_describe(file, skip_fields)  # --config and --json change nothing, but scripts pass them to every command


app.command()(scan)
app.command()(separator)


@app.command()
def patches(as_json: AsJson = False) -> None:
    """Print each step's name, description and JSON Schema, for declaring it in Patchwork."""
    from kiosk import plugins
    from kiosk.station.catalogue import Catalogue

    declared = [
        {"name": name, "description": step.description, "schema": step.arguments.schema_for_the_agent()}
        for name, step in Catalogue(plugins.steps()).steps.items()
    ]
    if as_json:
        print_json(declared)
        return
    for patch in declared:
        print(f"{patch['name']}\n{patch['description']}")
        print_json(patch["schema"])
        print()


def main() -> None:
    try:
        app(prog_name="patchwork-kiosk")
    except KioskError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"{where}{error.strerror or error}. Check the path, its owner and the free space.", file=sys.stderr)
        sys.exit(1)
