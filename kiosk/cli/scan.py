"""The `scan` command."""

from pathlib import Path
from typing import Annotated

import typer

from kiosk.cli.common import AsJson, Config, print_json
from kiosk.outcomes import Json


def scan(
    out: Annotated[Path, typer.Argument(help="The PDF to write. A split writes OUT-1.pdf and so on.", dir_okay=False)],
    config: Config = None,
    kind: Annotated[str | None, typer.Option(help="document, or card for cards and passports.")] = None,
    sides: Annotated[str | None, typer.Option(help="one or both. By default both, where the scanner can.")] = None,
    source: Annotated[str | None, typer.Option(help="feeder or glass.")] = None,
    expected_pages: Annotated[int | None, typer.Option(help="Any other count has to be confirmed.")] = None,
    keep_blanks: Annotated[bool, typer.Option("--keep-blanks", help="Keep blank sides.")] = False,
    expect_text: Annotated[list[str] | None, typer.Option(help="Say whether this text is there. Up to ten.")] = None,
    split: Annotated[str | None, typer.Option(help="separator, or the number of pages in each PDF.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the PDF, or all its parts.")] = False,
    as_json: AsJson = False,
) -> None:
    """Scan to a searchable PDF without Patchwork."""
    from kiosk import settings
    from kiosk.steps.scan import command

    options: Json = {"kind": kind, "sides": sides, "source": source, "expected_pages": expected_pages}
    options |= {"keep_blanks": keep_blanks, "expect_text": expect_text, "split": split}
    facts = command.scan_to(out, settings.load(config), options, overwrite)
    if as_json:
        print_json(facts)
    else:
        print(command.summary(facts))
