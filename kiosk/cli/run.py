"""`run`."""

from pathlib import Path

from kiosk import app, settings
from kiosk.outcomes import SettingsError
from kiosk.pages.languages import require_languages
from kiosk.patchwork.credentials import NOT_CONNECTED
from kiosk.station.systemd import log_as_json
from kiosk.ui.loop import has_display


def run_station(config: Path | None, windowed: bool) -> None:
    def load() -> settings.Settings:
        loaded = settings.load(config)
        if not (secret_file := loaded.patchwork.mint_secret_file or loaded.patchwork.api_key_file):
            raise SettingsError(NOT_CONNECTED)
        settings.read_secret(secret_file)
        if "scan_document" in loaded.station.steps:
            require_languages(loaded.pages.languages)
        return loaded

    size = app.WINDOWED if windowed else None
    try:
        ready = load()
    except SettingsError:
        if config or not has_display():  # whoever names a file is at a terminal, and is told there
            raise
        ready = None

    async def main() -> None:
        if loaded := ready or await app.await_settings(load, size):
            await app.serve(loaded, size)

    log_as_json()
    app.run_on_qt(main())
