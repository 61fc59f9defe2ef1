"""The practice scanner's mechanics: a feeder, a glass, and what can go wrong with them."""

import threading
import time
from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Literal

from PIL import Image

from kiosk.sandbox import paper
from kiosk.sandbox.drawing import A4
from kiosk.sandbox.sides import Side, blank_side, side_of

LOGGED_EVENTS = 10_000
EventKind = Literal["pulled", "front", "back", "glass"]  # a sheet was pulled, or that side was handed over


class Feeder(StrEnum):
    LOADED = "loaded"
    EMPTY = "empty"
    JAMMED = "jammed"
    COVER_OPEN = "cover_open"


@dataclass(frozen=True)
class Event:
    at: float  # by time.time(), like the practice Patchwork's times
    kind: EventKind


@cache
def _sample(index: int) -> Side:
    return Side(paper.SAMPLES[index]())


class Scanner:
    """Safe to use from any thread. `kiosk.sandbox.escl` puts it on the network."""

    def __init__(self) -> None:
        self.duplex = True  # read when a client opens the device
        self.busy = False  # as if someone else were scanning
        self.seconds_per_side = 0.0
        self.plugged = True
        self._lock = threading.RLock()
        self._sheets: deque[tuple[Side, Side]] = deque()
        self._glass: Side | None = None
        self._trouble: Feeder | None = None
        self._sheets_until_jam: int | None = None
        self._log: deque[Event] = deque(maxlen=LOGGED_EVENTS)

    # What a person does

    def load(self, front: Image.Image, back: Image.Image | None = None) -> None:
        """Add a sheet to the feeder, from images at 300 dpi. An image is read once, the first time it is seen."""
        self._add([(side_of(front), blank_side(front.size) if back is None else side_of(back))])

    def load_samples(self, sheets: int = 3) -> None:
        """A letter, a form and an invoice in turn, with blank backs."""
        self._add([(_sample(index % len(paper.SAMPLES)), blank_side(A4)) for index in range(sheets)])

    def put_on_glass(self, image: Image.Image | None) -> None:
        self._glass = None if image is None else side_of(image)

    def jam(self, after_sheets: int = 0) -> None:
        """Jam now, or on the sheet after that many more. The jammed sheet stays first in the feeder."""
        with self._lock:
            if after_sheets:
                self._sheets_until_jam = after_sheets
            else:
                self._trouble = Feeder.JAMMED

    def open_cover(self) -> None:
        self._trouble = Feeder.COVER_OPEN

    def clear(self) -> None:
        """Clear the jam, present or coming, and close the cover."""
        with self._lock:
            self._trouble = self._sheets_until_jam = None

    def plug(self, plugged: bool) -> None:
        self.plugged = plugged

    def empty(self) -> None:
        """Take all paper out of the feeder and off the glass."""
        with self._lock:
            self._sheets.clear()
            self._glass = None

    @property
    def sheets_waiting(self) -> int:
        return len(self._sheets)

    @property
    def jams_next(self) -> bool:
        return self._sheets_until_jam == 0

    @property
    def glass_loaded(self) -> bool:
        return self._glass is not None

    @property
    def feeder(self) -> Feeder:
        return self._trouble or (Feeder.LOADED if self._sheets else Feeder.EMPTY)

    @property
    def log(self) -> list[Event]:
        with self._lock:
            return list(self._log)

    def _add(self, sheets: list[tuple[Side, Side]]) -> None:
        with self._lock:
            self._sheets.extend(sheets)

    # What a scan does

    def pull(self) -> tuple[Side, Side] | Feeder:
        """The next sheet's front and back, or why there is none."""
        with self._lock:
            if self.feeder is Feeder.LOADED and self.jams_next:
                self._trouble, self._sheets_until_jam = Feeder.JAMMED, None
            if self.feeder is not Feeder.LOADED:
                return self.feeder
            if self._sheets_until_jam:
                self._sheets_until_jam -= 1
            self.note("pulled")
            return self._sheets.popleft()

    def glass(self) -> Side:
        return self._glass or blank_side(A4)

    def note(self, kind: EventKind) -> None:
        with self._lock:
            self._log.append(Event(time.time(), kind))
