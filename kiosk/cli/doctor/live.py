"""`doctor --live`: the trials that need an admin and are no step's own."""

import asyncio
import json
import secrets
import subprocess
import sys
from functools import partial

from kiosk.api import Check, Guide
from kiosk.cli.doctor.findings import Skipped
from kiosk.outcomes import Code, KioskError, StepFailed
from kiosk.patchwork.client import Client
from kiosk.patchwork.wire import Action
from kiosk.workers.threads import detached

PROPOSAL_SECONDS = 120
RESUME_SECONDS = 30
POLL_SECONDS = 1
TAPPING_SECONDS = 180
MAX_MISS_PIXELS = 60


class TerminalGuide:
    """It writes to standard error, which leaves standard output to the findings."""

    def say(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    async def wait_for(self, instruction: str) -> None:
        self.say(f"\n{instruction}\nPress Enter to go on, or s and Enter to skip.")
        line = await detached(sys.stdin.readline)
        if not line:
            raise Skipped("Not tried, as there is no terminal to ask in.")
        if line.strip().lower().startswith("s"):
            raise Skipped("Not tried.")


async def round_trip(guide: Guide, client: Client, step: str) -> str:
    """The action names a station that does not exist, so that no running station takes it and no visitor's is used."""
    name = f"doctor-{secrets.randbelow(9000) + 1000}"
    await guide.wait_for(
        f'In a conversation of this desk, ask the agent: Propose {step} with document_id "test" and station "{name}".'
    )

    async def find() -> Action | None:
        actions = (thread.action for thread in (await client.threads()).threads if thread.action)
        return next(
            (each for each in actions if isinstance(each.args, dict) and each.args.get("station") == name), None
        )

    guide.say("Waiting for the proposal…")
    try:
        async with asyncio.timeout(PROPOSAL_SECONDS):
            while not (action := await find()):
                await asyncio.sleep(POLL_SECONDS)
    except TimeoutError:
        raise KioskError(f"No action for {name} was among the newest threads within {PROPOSAL_SECONDS} s.") from None
    reason = "This was a test of the station's connection, and it passed; nobody was asked, so do not propose it again."
    outcome = StepFailed(Code.NO_HANDLER, reason).outcome(stage="not_begun")
    for _ in range(2):  # retries rely on a second post doing no harm
        await client.report(action.key, outcome)
    try:
        async with asyncio.timeout(RESUME_SECONDS):
            while await client.run_awaits_outcome(action.run_id):
                await asyncio.sleep(POLL_SECONDS)
    except TimeoutError:
        raise KioskError(f"Patchwork took the outcome, but its run still waits after {RESUME_SECONDS} s.") from None
    return "An action was found, Patchwork took its outcome twice, and its run went on."


def input_checks(guide: Guide) -> list[Check]:
    fix = "Check its cable and driver. On a rotated or second screen, map the input to that screen."
    return [
        Check(name, partial(_tap_targets, guide, tool), fix) for name, tool in (("touch", "finger"), ("pen", "pen"))
    ]


async def _tap_targets(guide: Guide, tool: str) -> str:
    await guide.wait_for(f"Five targets will show on the screen, one by one. Tap each with a {tool}.")
    # A process of its own, because Qt aborts when it cannot reach the display.
    command = [sys.executable, "-P", "-m", "kiosk.ui.staff.input_trial"]
    ran = await asyncio.to_thread(
        subprocess.run, command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TAPPING_SECONDS
    )
    if ran.returncode:
        raise Skipped("Not tried, as no display can be opened from here. Use Touch test on the staff screen.")
    return judge_taps(tool, json.loads(ran.stdout))


def judge_taps(tool: str, taps: list[tuple[str, float] | None]) -> str:
    """Each tap is what the system took it for and how far it missed, or None if it never came."""
    made = [tap for tap in taps if tap]
    if len(made) < len(taps):
        raise KioskError(f"Only {len(made)} of {len(taps)} taps arrived.")
    if (worst := max(miss for _, miss in made)) > MAX_MISS_PIXELS:
        raise KioskError(f"A tap landed {worst:.0f} pixels from its target.")
    found = f"All {len(made)} taps landed on their targets, {worst:.0f} px off at most."
    if others := sorted({kind for kind, _ in made} - {tool}):
        return f"{found} They arrive as a {' or '.join(others)}, so a resting palm may draw."
    return found
