"""What `doctor` learns from the practice scanner."""

from dataclasses import replace

import pytest

from kiosk import settings
from kiosk.api import Environment, KioskError
from kiosk.scanner import memory
from kiosk.scanner.model import ScanFault
from kiosk.steps.scan.service import ScanService
from tests.steps.scan.scanning import load


class Admin:
    def __init__(self, act):
        self.act = act

    def say(self, text):
        pass

    async def wait_for(self, instruction):
        self.act(instruction)


@pytest.fixture
async def service(sandbox, tmp_path):
    tables = sandbox.settings() | {"scanner": {"resolution": 150}}
    environment = Environment(settings.parse(tables, tmp_path / "kiosk.toml"), None, None)
    yield environment.service(ScanService)
    await environment.close()


async def test_doctor_says_what_the_scanner_and_the_reader_are(service, sandbox):
    scanner, reader = service.checks()
    sandbox.scanner.plug(False)
    with pytest.raises(KioskError, match="cannot be opened"):
        await scanner.run()
    sandbox.scanner.plug(True)
    assert "no double-feed detection" in await scanner.run()
    assert "Tesseract reads eng" in await reader.run()


async def test_the_live_checks_pass_only_if_two_sheets_come_and_a_jam_is_reported(service, sandbox):
    def act(instruction):
        if "back in" in instruction:
            sandbox.scanner.clear()
        else:
            load(sandbox.scanner, "ALPHA", "BRAVO")

    two_sheets, jam = service.live_checks(Admin(act))
    assert "Two sheets came through at 150 dpi" in await two_sheets.run()
    with pytest.raises(KioskError, match="No fault was reported"):
        await jam.run()
    sandbox.scanner.jam(after_sheets=1)
    assert "paper_jam at sheet 2, and the scan carried on" in await jam.run()


async def test_after_a_restart_another_desks_scanner_is_still_not_taken(sandbox, tmp_path):
    async def found(**table):
        tables = sandbox.settings() | {"scanner": table, "station": {"data_dir": "."}}
        service = ScanService(Environment(settings.parse(tables, tmp_path / "kiosk.toml"), None, None))
        try:
            return (await service.scanner.abilities()).device
        finally:
            await service.close()

    own, note = await found(), tmp_path / "scanner.json"
    assert memory.load(note) == own
    memory.save(note, replace(own, name="airscan:e0:Desk 2"))
    with pytest.raises(ScanFault, match="another desk"):
        await found()
    assert await found(device=own.name) == await found() == own
