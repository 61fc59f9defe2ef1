"""Scans that make no record: the staff's test scan, and those of `doctor --live`."""

from collections.abc import Awaitable, Callable

from kiosk.api import Code, Guide, KioskError
from kiosk.scanner.model import Job, ScanFault
from kiosk.scanner.scanner import Scanner
from kiosk.steps.scan.batch import Batch
from kiosk.steps.scan.feeder_run import FeederRun

Trial = Callable[[Guide, Scanner, Batch], Awaitable[str]]
MOST_SIDES = 10


async def one_sheet(scanner: Scanner, batch: Batch) -> None:
    """From the feeder, or else the glass."""
    for glass in (False, True):
        if not batch.sheets:
            await _feed(scanner, batch, glass, room=1)
    if not batch.sheets:
        raise KioskError("The feeder is empty. Put in one sheet.")
    await batch.scheduler.finish()


async def two_sheets(guide: Guide, scanner: Scanner, batch: Batch) -> str:
    if (await scanner.abilities()).feeder:
        await _feed_when_loaded(guide, scanner, batch, "Put two printed sheets in the feeder.")
    else:
        for page in ("a printed page", "another printed page"):
            await _feed_when_loaded(guide, scanner, batch, f"Put {page} on the glass.", glass=True)
    await batch.scheduler.finish()
    pages = [entry.page for entry in batch.contents().entries]
    if batch.sheet_count != 2:
        raise KioskError(f"{batch.sheet_count} of 2 sheets came through.")
    if any(page.blank for page in pages):
        raise KioskError("A page came out blank, so the paper lay the wrong way up.")
    warnings = ", ".join(sorted({kind for page in pages for kind in page.warnings})) or "none"
    return f"Two sheets came through at {batch.sheets[0].dpi:.0f} dpi. Warnings: {warnings}."


async def jam(guide: Guide, scanner: Scanner, batch: Batch) -> str:
    """The driver must report the fault, keep the stuck sheet out of the count, and carry on after it."""
    if not (await scanner.abilities()).feeder:
        return "There is no feeder to jam."
    instruction = "Put two sheets in the feeder. As soon as the second one moves, open the feeder's cover."
    try:
        await _feed_when_loaded(guide, scanner, batch, instruction)
    except ScanFault as fault:
        if fault.code is Code.NO_SCANNER:
            raise
        code, whole = fault.code, batch.sheet_count
    else:
        raise KioskError(f"No fault was reported, and {batch.sheet_count} of 2 sheets came through.")
    if whole >= 2:
        raise KioskError(f"It was reported as {code}, but the stuck sheet counted as whole.")
    rest = "the second sheet" if whole else "both sheets"
    await _feed_when_loaded(guide, scanner, batch, f"Take the paper out, close the cover, and put {rest} back in.")
    if batch.sheet_count != 2:
        raise KioskError(f"It was reported as {code}, but then {batch.sheet_count} of 2 sheets were counted.")
    return f"It was reported as {code} at sheet {whole + 1}, and the scan carried on from there."


async def _feed_when_loaded(
    guide: Guide, scanner: Scanner, batch: Batch, instruction: str, glass: bool = False
) -> None:
    """An empty feeder says nothing about the scanner, so it asks again."""
    before = batch.sheet_count
    while batch.sheet_count == before:
        await guide.wait_for(instruction)
        guide.say("Scanning…")
        await _feed(scanner, batch, glass)
        if batch.sheet_count == before:
            guide.say("The scanner found no paper. Push it in until the scanner grips.")


async def _feed(scanner: Scanner, batch: Batch, glass: bool, room: int = MOST_SIDES) -> None:
    job = Job(batch.storage.folder, batch.side_count + 1, room, glass, duplex=False)
    run = FeederRun(scanner, job, batch, "whole", turn_backs=False)
    try:
        await run.ended()
    finally:
        await run.close()
    run.result()
