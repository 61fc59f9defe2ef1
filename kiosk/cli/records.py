"""`records list`, `show`, `export` and `resend`. They work while the station runs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kiosk.cli.common import AsJson, Config, mention_sudo, print_json

if TYPE_CHECKING:
    from kiosk.records.store import Records

app = typer.Typer(help="What was captured, reported and delivered.", no_args_is_help=True, rich_markup_mode=None)
RecordId = Annotated[str, typer.Argument(metavar="ID", help="A record's id, or the start of it.")]


def _open(config: Path | None) -> tuple["Records", bool]:
    from kiosk import settings
    from kiosk.records.store import Records

    mention_sudo(config)
    loaded = settings.load(config)
    return Records(loaded.station.data_dir), bool(loaded.delivery.folder or loaded.delivery.url)


@app.command("list")
def list_records(
    config: Config = None,
    limit: Annotated[int, typer.Option(min=1, help="How many, newest first.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List the latest records."""
    records = _open(config)[0].recent(limit)
    if as_json:
        print_json([record.as_json() for record in records])
        return
    row = "{:36}  {:20}  {:17}  {:20}  {:8}  {}".format
    print(row("ID", "CREATED", "STEP", "OUTCOME", "REPORT", "DELIVERY"))
    for record in records:
        step = ascii(record.step[:17])[1:-1]
        print(row(record.id, record.created_at, step, record.summary, record.report or "-", record.delivery or "-"))


@app.command()
def show(record_id: RecordId, config: Config = None, as_json: AsJson = False) -> None:
    """Show all that is known of one record."""
    facts = _open(config)[0].get(record_id).as_json()
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        if value is not None:
            print(f"{name:15}{value if isinstance(value, str) and value.isprintable() else json.dumps(value)}")


@app.command()
def export(
    record_id: RecordId,
    folder: Annotated[Path, typer.Argument(help="Made if missing.", file_okay=False)] = Path(),
    config: Config = None,
) -> None:
    """Copy a record's PDF and manifest, and any sides that were left out of it, into a folder."""
    from kiosk.records.export import copy_all

    record = _open(config)[0].get(record_id)
    folder.mkdir(parents=True, exist_ok=True)
    print(copy_all(record, folder))


@app.command()
def resend(record_id: RecordId, config: Config = None) -> None:
    """Have the station send a record's stored outcome and files again."""
    records, delivers = _open(config)
    record = records.get(record_id)
    records.resend(record, delivers)
    print(f"Record {record.id} is queued. A running station sends it within seconds.")
