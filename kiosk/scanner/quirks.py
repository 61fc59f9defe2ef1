"""How drivers spell things, and the choices made from what a device offers. Nothing here needs a device."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from kiosk.outcomes import Code, StepFailed, quoted
from kiosk.scanner.model import Device, OptionValue, fault

SourceKind = Literal["glass", "feeder", "duplex"]

SOURCE_OPTIONS = ("source", "doc-source")
DUPLEX_OPTIONS = ("adf-mode", "adf_mode", "ScanMode", "duplex", "scan-both-sides")
MODE_OPTIONS = ("mode", "scan-mode")
RESOLUTION_OPTIONS = ("resolution", "scan-resolution", "x-resolution", "y-resolution")
PAPER_SIZE_OPTIONS = ("page-width", "page-height")
DOUBLE_FEED: dict[str, OptionValue] = {
    "df-action": "Stop",
    "df-thickness": True,
    "double-feed": True,
    "double-feed-detection": True,
}
# Whatever drops sides inside the driver would put fronts and backs out of step.
KEEP_EVERY_SIDE: dict[str, OptionValue] = {"swskip": 0, "blank-threshold": 0}

# Beds that offer more are for long paper, and a frame of that size would be mostly backing.
LONGEST_SHEET_MM = 432

_NEVER = r"\bback\b|card|transparen|\btpu|\btma\b|film|slide|negative|^auto(matic)?$"
_DUPLEX = r"duplex|(2|two|double)[- ]?sided|both"
_SOURCES: dict[SourceKind, str] = {
    "duplex": _DUPLEX,
    "feeder": r"adf|feeder|simplex|(1|one|single)[- ]?sided",
    "glass": r"flat ?bed|^fb$|^normal$|document table|platen|glass",
}
_LOSSY_MODE = r"diffusion|halftone|dither|infrared|lineart|(?<!\d)(256|8) colou?rs?"
_MODES_BEST_FIRST = (
    r"^(?!.*(48|16.?bit|fast)).*(colou?r|rgb)",
    r"^(?!.*(48|16.?bit)).*colou?r",
    r"colou?r",
    r"^(?!.*16).*gr[ae]y",
    r"gr[ae]y",
)
_NOT_SCANNERS = r"^(v4l|gphoto2|qcam|dc2\d+):"
_USB_ADDRESS = r"usb:\d+:\d+|bus\d+;dev\d+"

ERRORS = {
    "Document feeder out of documents": Code.NO_PAPER,
    "Document feeder jammed": Code.PAPER_JAM,
    "Scanner cover is open": Code.COVER_OPEN,
    "Device busy": Code.SCANNER_BUSY,
}


def as_fault(error: Exception) -> StepFailed:
    if code := ERRORS.get(str(error)):
        return fault(code)
    return fault(Code.SCANNER_ERROR, f"The scanner reported '{error}'; ask staff to switch it off and on")


def _matches(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None


def sources(offered: Iterable[str]) -> dict[SourceKind, str]:
    """The first spelling of each kind of source."""
    found: dict[SourceKind, str] = {}
    for name in offered:
        kind = next((kind for kind, pattern in _SOURCES.items() if _matches(pattern, name)), None)
        if kind and not _matches(_NEVER, name):
            found.setdefault(kind, name)
    return found


def duplex_value(offered: Sequence[str], duplex: bool) -> str | None:
    """For an option apart from the source, such as Simplex or Duplex."""
    usable = (name for name in offered if not _matches(f"{_NEVER}|manual", name))
    return next((name for name in usable if _matches(_DUPLEX, name) == duplex), None)


def best_mode(offered: Sequence[str]) -> str | None:
    """Colour before grey. None leaves a device with neither as it is."""
    faithful = [name for name in offered if not _matches(_LOSSY_MODE, name)]
    return next((name for pattern in _MODES_BEST_FIRST for name in faithful if _matches(pattern, name)), None)


def best_resolution(offered: Sequence[float], wanted: float) -> float:
    """The lowest that is fine enough, unless that is over twice as fine and a fair one lies below."""
    finer = min((dpi for dpi in offered if dpi >= wanted), default=None)
    coarser = max((dpi for dpi in offered if dpi < wanted), default=0)
    return coarser if finer is None or (finer > 2 * wanted and coarser >= wanted / 2) else finer


def choose_device(listed: Sequence[Device], wanted: str | None) -> Device:
    if wanted:
        devices = (
            [device for device in listed if device.name == wanted]
            or [device for device in listed if _without_address(device.name) == _without_address(wanted)]
            or [device for device in listed if wanted.casefold() in f"{device.label} {device.name}".casefold()]
        )
    else:
        devices = [device for device in listed if not _matches(_NOT_SCANNERS, device.name)]
    if not devices:
        cause = wanted and f"No scanner matching {quoted(wanted)} was found; ask staff to plug it in and switch it on"
        raise fault(Code.NO_SCANNER, cause)
    if not _one_scanner(devices):
        raise fault(Code.NO_SCANNER, f"The station sees {len(devices)} scanners; ask an admin to set scanner.device")
    return devices[0]


def _without_address(name: str) -> str:
    return re.sub(_USB_ADDRESS, "usb", name).casefold()


def _one_scanner(devices: Sequence[Device]) -> bool:
    """Several drivers often offer the same machine, each spelling its model a little differently."""
    drivers = {device.name.partition(":")[0] for device in devices}
    models = sorted((re.sub(r"[\W_]|series", "", device.model.casefold()) for device in devices), key=len)
    return len(drivers) == len(devices) and all(models[0] in model for model in models)
