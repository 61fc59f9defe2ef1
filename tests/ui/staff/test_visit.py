import asyncio
from contextlib import asynccontextmanager

import pytest
from PySide6.QtWidgets import QLineEdit, QListWidget

from kiosk import app, settings
from kiosk.api.views import Closing, DeclineReason, Greeting, Idle, Working
from kiosk.station import pin
from kiosk.steps.scan.service import ScanService
from kiosk.steps.signature.views import Reading, Signing
from kiosk.ui.application import WINDOWED
from kiosk.ui.ink.pad import InkPad
from kiosk.ui.screens.time_out import Countdown
from kiosk.ui.staff.overview import Overview
from kiosk.ui.staff.pin import AskPin
from kiosk.ui.staff.record import ConfirmErasing, OpenRecord, Preview
from kiosk.ui.staff.search import AskWords
from kiosk.ui.staff.touch import TouchTest as Trial
from kiosk.ui.staff.visit import PIN_SECONDS
from tests.ui.person import Person

pytestmark = pytest.mark.qt
PIN = "4711"
SIGN = {"document_id": "visitor-agreement", "signer_name": "Sample Visitor"}


@pytest.fixture
def station(sandbox, clock, tmp_path):
    @asynccontextmanager
    async def running(has_pin=True, scans=False):
        (tmp_path / "pin").write_text(pin.hashed(PIN))
        tables = sandbox.settings() | {"staff": {"pin_file": tmp_path / "pin" if has_pin else None}}
        tables["staff"] |= {"export_folder": tmp_path / "stick", "lock_seconds": 60}
        tables["patchwork"]["poll_seconds"] = 0.05
        tables["station"] |= {"timeout_seconds": 20} | ({} if scans else {"steps": "collect_signature"})
        opened = asyncio.get_running_loop().create_future()

        async def company(window, station):
            opened.set_result(window)
            await asyncio.Event().wait()

        serving = asyncio.create_task(app.serve(settings.parse(tables, tmp_path / "kiosk.toml"), WINDOWED, company))
        person = Person(await opened, clock)
        person.serving = serving
        try:
            yield person
        finally:
            person.window.closed.set()
            await serving
            person.window.step.show(None)
            person.window.deleteLater()

    return running


async def give_pin(person, digits):
    await person.sees(AskPin)
    for digit in digits:
        await person.tap(digit, "finger")
    await person.press("Return")


async def unlock(person):
    await person.tap("Staff")
    await give_pin(person, PIN)
    return await person.sees(Overview)


async def order(person, name, view=Overview):
    await person.tap(name)
    return await person.sees(view)


def rows(person):
    listed = person.screen.findChild(QListWidget)
    return [listed.item(row).text() for row in range(listed.count())]


async def test_without_a_pin_nobody_gets_in(station):
    async with station(has_pin=False) as person:
        await person.tap("Staff")
        assert not (await person.sees(AskPin)).is_set
        await person.press("Return")
        await person.sees(Idle)


async def test_wrong_pins_bring_a_wait_that_the_right_one_cannot_skip(station):
    async with station() as person:
        await person.tap("Staff")
        await give_pin(person, "0000")
        await person.sees(AskPin)
        assert "That PIN is wrong." in person.texts()
        for digits in ("1", "2", PIN):
            await give_pin(person, digits)
        assert (await person.sees(AskPin)).wait_seconds
        assert any(text.startswith("Too many tries.") for text in person.texts())


async def test_a_step_waits_for_staff_and_the_staff_screen_locks_itself(station, sandbox, clock):
    async with station() as person:
        action = sandbox.patchwork.propose("collect_signature@1", SIGN)
        await person.sees(Greeting)
        await unlock(person)
        await order(person, "Waiting")
        assert "Sample Visitor" in rows(person)[0]
        for _ in range(5):
            await clock.advance(11)
        assert isinstance(person.screen.view, Overview)
        await clock.advance(5)
        await person.sees(Greeting)
        await clock.advance(9)
        assert isinstance(person.screen.view, Greeting) and action.pending


async def test_an_abandoned_pin_screen_does_not_hold_off_the_time_out(station, sandbox, clock):
    async with station() as person:
        action = sandbox.patchwork.propose("collect_signature@1", SIGN)
        await person.sees(Greeting)
        await person.tap("Staff")
        await person.sees(AskPin)
        for _ in range(PIN_SECONDS + 10):
            await clock.advance(1)
        await person.sees(Countdown)
        await clock.advance(10)
        await person.until(lambda: action.outcome, "an outcome")
        assert action.outcome.detail["code"] == "timed_out"


async def test_a_result_is_found_viewed_exported_sent_again_and_erased(station, sandbox, tmp_path):
    async with station() as person:
        action = sandbox.patchwork.propose("collect_signature@1", SIGN)
        for view in (Greeting, Reading, Signing, Closing):
            await person.sees(view)
            if view is Signing:
                await person.sign()
            await person.press("Return")
        await person.until(lambda: action.outcome, "an outcome")
        await person.sees(Idle)
        await unlock(person)
        await order(person, "Recent")
        assert "Sample Visitor" in rows(person)[0] and "completed" in rows(person)[0]
        assert (await order(person, "Any day")).entries and (await order(person, "All steps")).entries
        for button, words, found in (("Search", "ZEBRA", 0), ("ZEBRA", "SAMPLE", 1)):
            await order(person, button, AskWords)
            person.screen.findChild(QLineEdit).setText(words)
            assert len((await order(person, "Search")).entries) == found
        await order(person, "Open", OpenRecord)
        assert (await order(person, "View", Preview)).document.pages
        await order(person, "Back", OpenRecord)

        (tmp_path / "stick").touch()
        refused = await order(person, "Export", OpenRecord)
        assert "stick" in refused.notice and "Saved" not in refused.notice
        (tmp_path / "stick").unlink()
        (tmp_path / "stick").mkdir()
        assert "Saved as" in (await order(person, "Export", OpenRecord)).notice
        assert list((tmp_path / "stick").glob("*.pdf"))

        delivered = sandbox.delivered / f"{action.outcome.detail['record_id']}.pdf"
        delivered.unlink()
        await order(person, "Send again", OpenRecord)
        await person.until(delivered.exists, "a second delivery")
        stored = person.screen.view.entry.record.pdf
        await person.until(lambda: len(action.posts) == 2 and not person.screen.context.status.unreported, "the report")
        await order(person, "Back")
        await order(person, "Open", OpenRecord)
        await order(person, "Erase", ConfirmErasing)
        await person.press("Return")
        await person.sees(OpenRecord)
        assert stored.exists()
        await order(person, "Erase", ConfirmErasing)
        await order(person, "Erase", OpenRecord)
        assert not stored.exists()
        assert not (await order(person, "Back")).entries
        await person.tap("Lock")
        await person.sees(Idle)


async def test_the_scanner_and_the_touch_screen_are_tried_before_leaving(station, sandbox):
    sandbox.scanner.load_samples(1)
    async with station(scans=True) as person:
        await unlock(person)
        assert (await order(person, "Station")).facts
        await person.tap("Test scan")
        assert len((await person.sees(Preview)).document.pages) == 1
        await order(person, "Back")
        await person.tap("Touch test")
        await person.sees(Trial)
        await person.sign()
        assert not person.screen.findChild(InkPad).is_empty()
        await order(person, "Back")
        await person.tap("Leave the kiosk")
        await person.serving


async def test_the_lock_covers_an_operation_that_hangs(station, clock, monkeypatch):
    @asynccontextmanager
    async def hang(self):
        yield await asyncio.Event().wait()

    monkeypatch.setattr(ScanService, "_test_scan", hang)
    async with station(scans=True) as person:
        await unlock(person)
        await order(person, "Station")
        await person.tap("Test scan")
        await person.sees(Working)
        await clock.advance(60)
        await person.sees(Idle)
        await person.tap("Staff")
        await person.sees(AskPin)


async def test_an_outcome_that_is_not_through_is_listed_until_it_is(station, sandbox):
    async with station() as person:
        action = sandbox.patchwork.propose("collect_signature@1", SIGN)
        await person.sees(Greeting)
        sandbox.patchwork.outage = True
        for key, view in (("Escape", DeclineReason), ("Return", Closing), ("Return", Idle)):
            await person.press(key)
            await person.sees(view)
        await person.until(lambda: person.screen.context.status.unreported, "the stored outcome")
        assert (await unlock(person)).selection.tab == "stuck"
        assert "declined" in rows(person)[0] and "not reported yet" in rows(person)[0]
        await order(person, "Open", OpenRecord)
        assert not person.buttons()["View"].isEnabled() and not person.buttons()["Erase"].isEnabled()
        sandbox.patchwork.outage = False
        await order(person, "Send again", OpenRecord)
        await person.until(lambda: action.outcome and not person.screen.context.status.unreported, "the report")
        assert not (await order(person, "Back")).entries
