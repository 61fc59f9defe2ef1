"""What `patchwork-kiosk scan` does: the station's own scan step, without Patchwork."""

import asyncio
import logging
import shutil
from pathlib import Path

from pydantic import ValidationError
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from kiosk import files, web
from kiosk.api import Environment, KioskError, Result, StepFailed
from kiosk.outcomes import Json, SettingsError
from kiosk.patchwork.clock import Clock
from kiosk.settings import Settings
from kiosk.steps.scan import part_files
from kiosk.steps.scan.arguments import ScanArguments
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.service import ScanService
from kiosk.steps.scan.settings import ScannerSettings
from kiosk.steps.scan.terminal import Terminal, explain


def scan_to(out: Path, settings: Settings, options: Json, overwrite: bool) -> Json:
    """Returns what an agent and the manifest would learn, with each file's name."""
    logging.getLogger("kiosk.steps").setLevel(logging.ERROR)  # the terminal says it better
    ScanService.check_settings(settings)
    args = _arguments(options | {"document_id": out.stem})
    in_the_way = part_files.existing(out) if args.split else [out] * out.exists()
    if in_the_way and not overwrite:
        raise KioskError(f"{in_the_way[0]} exists. Choose another name, or add --overwrite.")
    folder = out.with_name(f".{out.name}.scan")
    folder.mkdir(mode=0o700, exist_ok=True)
    attended = settings.with_sections(settings.section(ScannerSettings).model_copy(update={"auto": False}))
    try:
        result = asyncio.run(_run(attended, args, folder))
    except (StepFailed, KeyboardInterrupt) as error:
        cause = f"{explain(error)} ({error.code})" if isinstance(error, StepFailed) else "Stopped."
        if sheets := len(list(folder.glob("*/*.sheet"))):
            cause += f"\n{sheets} sheet(s) are kept. Run this again to carry on, or delete {folder} to start afresh."
        else:
            shutil.rmtree(folder)
        raise KioskError(cause) from None
    if result.parts:
        documents = [_move(part, part_files.numbered(out, n)) for n, part in enumerate(result.parts, 1)]
        facts = result.detail | result.manifest | {"documents": documents}
        if others := part_files.remove_earlier(out, {each["file"]: each["sha256"] for each in documents}):
            facts["not_from_this_scan"] = others
    else:
        facts = _move(result, out)
    files.sync(out.absolute().parent)
    shutil.rmtree(folder)
    return facts


def summary(facts: Json) -> str:
    lines = [f"{document['file']}: {document['pages']} page(s)" for document in facts.get("documents", [facts])]
    lines[-1] += f", {facts['blank_pages_removed']} blank side(s) left out"
    lines += [f"Page {each['page']} is {each['kind'].replace('_', ' ')}." for each in facts.get("warnings", ())]
    lines += [f"{'Found' if found else 'Not found'}: {text}" for text, found in facts.get("text_found", {}).items()]
    lines += [f"{file} is not from this scan, and was left as it is." for file in facts.get("not_from_this_scan", ())]
    if facts["identity_read"]:
        lines.append(f"An identity document was read{', and it has expired' if facts.get('expired') else ''}.")
    return "\n".join(lines)


def _arguments(options: Json) -> ScanArguments:
    try:
        return ScanArguments.model_validate(options)
    except ValidationError as error:
        problems = (f"--{str(each['loc'][0]).replace('_', '-')}: {each['msg']}" for each in error.errors())
        raise SettingsError("\n".join(problems)) from None


def _move(result: Result, target: Path) -> Json:
    assert result.pdf
    result.pdf.replace(target)
    return {"file": target, "sha256": files.sha256(target), **result.detail, **result.manifest}


async def _run(settings: Settings, args: ScanArguments, folder: Path) -> Result:
    columns = TextColumn("{task.description}"), BarColumn()
    async with web.new_client() as http:
        environment = Environment(settings, http, Clock())
        try:
            with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
                step = ScanDocument(environment, Terminal(bar, args), folder, args, ("", ""))
                # Whoever runs the command again may have put in more paper, and has no "Add pages" to press.
                if (kept := step.batch.storage.read()) and kept.arrangement.paused_at in ("check", "review"):
                    step.batch.storage.save(kept.arrangement.changing(paused_at=None))
                return await step.run()
        finally:
            await environment.close()
