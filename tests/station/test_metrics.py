import asyncio

from kiosk import settings, web
from kiosk.records.store import Records
from kiosk.station import metrics
from kiosk.station.catalogue import Catalogue
from kiosk.station.station import Station


async def test_the_textfile_holds_the_stations_state(sandbox, tmp_path):
    file = tmp_path / "kiosk.prom"
    async with web.new_client() as http:
        loaded = settings.parse(sandbox.settings() | {"metrics": {"textfile": str(file)}}, file)
        station = Station(loaded, Catalogue(loaded.station.steps), Records(tmp_path), http)
        station.status.update(unreported=2, damage="It was rebuilt.")
        station.status.want_help(True)
        station.status.step_took("scan_document", 1.5)
        publishing = asyncio.create_task(metrics.publish(station))
        async with asyncio.timeout(30):
            while not file.exists():
                await asyncio.sleep(0.01)
        publishing.cancel()
    expected = {
        "kiosk_waiting_outcomes 2.0",
        "kiosk_help_wanted 1.0",
        "kiosk_help_calls_total 1.0",
        "kiosk_database_rebuilt 1.0",
        "kiosk_scanner_ready 0.0",
        'kiosk_step_seconds_sum{step="scan_document"} 1.5',
    }
    assert expected <= set(file.read_text().splitlines())
