"""The settings that the seal needs."""

from kiosk.settings import Settings
from kiosk.signing.model import SealSettings


def seal_settings(settings: Settings) -> SealSettings:
    signing = settings.signing
    return SealSettings(
        settings.station.name,
        settings.station.data_dir / "keys",
        signing.pkcs12_file,
        signing.pkcs12_password_file,
        signing.timestamp_url,
        signing.trusted_files,
    )
