"""How drivers spell things, and the choices made from what a device offers. Nothing here needs a device."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from kiosk.outcomes import Code
from kiosk.scanner.model import ScanFault

SourceKind = Literal["glass", "feeder", "duplex"]

SOURCE_OPTIONS = ("source", "doc-source")
DUPLEX_OPTIONS = ("adf-mode", "adf_mode", "ScanMode", "duplex", "scan-both-sides")
MODE_OPTIONS = ("mode", "scan-mode")
RESOLUTION_OPTIONS = ("resolution", "scan-resolution", "x-resolution", "y-resolution")
PAPER_SENSORS = ("page-loaded", "adf-loaded")
DOUBLE_FEED_ACTION = "df-action", "Stop"
DOUBLE_FEED_SENSORS = ("df-thickness", "double-feed", "double-feed-detection", "MultifeedDetection", "dfeed")
# Left as it is, because it takes every stack of mixed sizes for a double feed.
DOUBLE_FEED_BY_LENGTH = "df-length"
# Whatever drops sides inside the driver would put fronts and backs out of step.
BLANK_SKIPPING = ("swskip", "blank-threshold", "SkipBlankPage")
AUTOMATIC_LENGTH = ("ald", "adf-crp", "AutoDocumentSize", "length-control")
# SANE's own `test` driver fills its feeder again once it has said that it is empty.
REFILLING_DRIVERS = ("test",)
# sane-airscan holds back a start for 2.5 s after the device has refused a job.
SLOW_TO_ASK_AGAIN = ("airscan",)

# Without automatic length every side is as long as the area, so that stops at the usual long-paper size of 34 inches.
LONGEST_FIXED_MM = 864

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

ERRORS = {
    "Document feeder out of documents": Code.NO_PAPER,
    "Document feeder jammed": Code.PAPER_JAM,
    "Scanner cover is open": Code.COVER_OPEN,
    "Device busy": Code.SCANNER_BUSY,
}


def as_fault(error: Exception) -> ScanFault:
    if code := ERRORS.get(str(error)):
        return ScanFault(code)
    return ScanFault(Code.SCANNER_ERROR, f"The scanner reported '{error}'")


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
