"""What the station and the scanner's worker say to each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from kiosk.outcomes import Code, StepFailed

OptionValue = bool | int | float | str


@dataclass(frozen=True)
class Device:
    name: str
    vendor: str
    model: str
    kind: str

    @property
    def label(self) -> str:
        return f"{self.vendor} {self.model}".strip()


@dataclass(frozen=True)
class Abilities:
    device: Device
    glass: bool
    feeder: bool
    duplex: bool


@dataclass(frozen=True)
class Job:
    folder: Path
    first_side: int
    room: int  # how many more sides the batch may take, though a sheet is never split
    glass: bool
    duplex: bool  # where the device can
    wait_for_paper: bool = False
    resolution: int = 300
    options: Mapping[str, OptionValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    """All sides of one sheet, written but not yet synced."""

    sides: tuple[int, ...]
    dpi: float


class Progress(Enum):
    ALIVE = auto()
    AWAITING_PAPER = auto()
    READING = auto()


class End(Enum):
    DONE = auto()  # the feeder is empty, or the glass has been read
    STOPPED = auto()
    FULL = auto()
    NO_SUCH_SOURCE = auto()


def raw_file(folder: Path, side: int) -> Path:
    return folder / f"{side:05}.pnm"


def glimpse_file(folder: Path, side: int) -> Path:
    """A rough thumbnail, there as soon as the side is."""
    return folder / f"{side:05}.jpg"


AGAIN = ", then propose the scan again"
REASONS = {
    Code.NO_SCANNER: "No scanner was found at the station; ask staff to plug it in and switch it on",
    Code.NO_PAPER: "Nobody put paper in the scanner's feeder; ask for the document to be loaded",
    Code.PAPER_JAM: "The paper jammed or two sheets fed at once; ask staff to clear the scanner",
    Code.COVER_OPEN: "The scanner's cover is open; ask staff to close it",
    Code.SCANNER_BUSY: "The scanner is in use by another program or person; wait a while",
    Code.SCANNER_ERROR: "The scanner failed; ask staff to switch it off and on",
}


def fault(code: Code, cause: str | None = None) -> StepFailed:
    return StepFailed(code, f"{cause or REASONS[code]}{AGAIN}.")
