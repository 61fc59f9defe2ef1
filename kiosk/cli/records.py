"""`records list`, `show`, `export`, `resend` and `erase`. They work while the station runs."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kiosk.cli.common import AsJson, Config, mention_sudo, print_json
from kiosk.cli.station_user import become_the_station
from kiosk.outcomes import Json, SettingsError

if TYPE_CHECKING:
    from kiosk.records.record import Record
    from kiosk.records.store import Records

app = typer.Typer(help="What was captured, reported and delivered.", no_args_is_help=True, rich_markup_mode=None)
RecordId = Annotated[str, typer.Argument(metavar="ID", help="A record's id, or the start of it.")]


def _open(config: Path | None, to_change: bool = False) -> tuple["Records", bool]:
    from kiosk import settings
    from kiosk.records.store import Records

    mention_sudo(config)
    loaded = settings.load(config)
    if to_change:
        become_the_station(loaded.station.data_dir)
    return Records(loaded.station.data_dir), bool(loaded.delivery.folder or loaded.delivery.url)


def _facts(record: "Record") -> Json:
    if record.subject or record.purged:
        return record.as_json() | (record.subject or {"person": None, "document": None})
    from kiosk.station.lifecycle import stored_subject  # slow, as it loads the step

    return record.as_json() | stored_subject(record.step, record.args)


def _cell(value: object) -> str:
    """A name comes from the model, so it must not reach the terminal as control codes."""
    text = "-" if value is None else "".join(letter if letter.isprintable() else " " for letter in str(value))
    return text if len(text) <= 40 else f"{text[:39]}…"


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip()).astimezone()
    except (ValueError, OverflowError):
        raise SettingsError(f"--since takes a date such as 2027-01-30 or 2027-01-30T14:00, not {text!r}.") from None


@app.command("list")
def list_records(
    config: Config = None,
    search: Annotated[str, typer.Option(metavar="WORDS", help="All of these, in the arguments or on the pages.")] = "",
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this day on, in local time.")] = None,
    step: Annotated[str | None, typer.Option(metavar="NAME", help="Only this step.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many, newest first.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List the latest records, or find some."""
    from kiosk import plugins
    from kiosk.records.search import Search

    wanted = Search(search, _moment(since) if since else None, step and step.strip().lower().partition("@")[0])
    records = _open(config)[0].recent(limit + 1, wanted)
    if wanted.step and not records and wanted.step not in plugins.steps():
        raise SettingsError(f"There is no step named {step!r}. The steps are {', '.join(plugins.steps())}.")
    if len(records) > limit:
        print(f"These are the latest {limit}. Raise --limit for more.", file=sys.stderr)
    if as_json:
        print_json([_facts(record) for record in records[:limit]])
        return
    rows = [["ID", "CREATED", "STEP", "OUTCOME", "REPORT", "DELIVERY", "PAGES", "DOCUMENT", "PERSON"]]
    for record in records[:limit]:
        facts = _facts(record)
        state = [record.summary, record.report, record.delivery, record.pages]
        about = ["(erased)" if record.purged else facts["document"], facts["person"]]
        rows.append([_cell(value) for value in (record.id, record.created_at, record.step, *state, *about)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@app.command()
def show(record_id: RecordId, config: Config = None, as_json: AsJson = False) -> None:
    """Show all that is known of one record."""
    facts = _facts(_open(config)[0].get(record_id))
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

    records = _open(config)[0]
    record = records.get(record_id)
    folder.mkdir(parents=True, exist_ok=True)
    print(*copy_all(records, record, folder), sep="\n")


@app.command()
def resend(record_id: RecordId, config: Config = None) -> None:
    """Have the station send a record's stored outcome and files again."""
    records, delivers = _open(config, to_change=True)
    record = records.get(record_id)
    records.resend(record, delivers)
    print(f"Record {record.id} is queued. A running station sends it within seconds.")


@app.command()
def erase(
    record_id: RecordId,
    config: Config = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a record's files, arguments and text from this station for good."""
    from kiosk.records import erasure

    records = _open(config, to_change=True)[0]
    record = records.get(record_id)
    affected = erasure.to_erase(records, record)
    if not yes:
        if not sys.stdin.isatty():
            raise SettingsError("Erasing cannot be undone. Add --yes to go ahead.")
        only_copy = " This is the only copy." if any(each.is_only_copy for each in affected) else ""
        facts = _facts(record)
        about = ", ".join(_cell(value) for value in (record.step, facts["document"], facts["person"]) if value)
        typer.confirm(f"Erase record {record.id} ({about})?{only_copy}", abort=True)
    erasure.erase(records, record)
    for each in affected:
        print(f"Record {each.id} is erased.")
    print("Copies that were delivered, or exported outside the data folder, are not affected.")
