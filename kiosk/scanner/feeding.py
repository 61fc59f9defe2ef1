"""Moves paper through an open device, sheet by sheet."""

import errno
import shutil
import threading
import time
from collections.abc import Callable
from typing import Any

import _sane

from kiosk.outcomes import Code
from kiosk.scanner import quirks
from kiosk.scanner.frames import MAX_PIXELS, Frame
from kiosk.scanner.model import Abilities, End, Job, Progress, ScanFault, ScannedSheet, raw_file, thumbnail_file
from kiosk.scanner.options import Options

BUSY_SECONDS = 8
PAUSE_SECONDS = 0.4
# Room for a sheet, and for the records to note it.
FREE_BYTES = 100 * 2**20
DISK_WAIT_SECONDS = 20
MOST_FALSE_ENDS = 5  # in one job; a person counts the sheets after the first, and can add what is left
# Without a paper sensor, only asking again can tell. It happens while the last page is processed.
TRIES_WITHOUT_SENSOR, SECONDS_FOR_TRIES = 5, 2
SECONDS_BETWEEN_TRIES = 0.05

stop = threading.Event()


class Feeding:
    def __init__(
        self, handle: Any, abilities: Abilities, job: Job, emit: Callable[[ScannedSheet | Progress | End], None]
    ) -> None:
        self._handle, self._job, self._emit = handle, job, emit
        self._options = Options(handle, abilities.device)
        self._options.apply(job, job.duplex and abilities.duplex)
        self._glass = self._options.is_glass(abilities)
        self._sides_a_sheet = 2 if self._options.is_duplex(abilities) else 1
        self._dpi = self._options.dpi()
        self._most_lines = self._options.most_lines()
        self._retries_left = 0 if abilities.device.driver in quirks.REFILLING_DRIVERS else MOST_FALSE_ENDS
        self._blind_tries = 1 if abilities.device.driver in quirks.SLOW_TO_ASK_AGAIN else TRIES_WITHOUT_SENSOR
        self._started = self._fills_area = self._awaiting_paper = False
        self._lines = 0

    def run(self) -> End:
        job = self._job
        for front in range(job.first_side, job.first_side + job.room, self._sides_a_sheet):
            sides = tuple(range(front, front + self._sides_a_sheet))
            self._fills_area = False
            try:
                self._wait_for_disk()
                if not self._read_front(front):
                    return End.DONE
                for back in sides[1:]:
                    self._read(back)
            except (InterruptedError, _sane.error) as error:
                if stop.is_set():
                    return End.NO_PAPER_CAME if self._awaiting_paper else End.STOPPED
                if quirks.ERRORS.get(str(error)) is Code.NO_PAPER:
                    raise ScanFault(Code.PAPER_JAM) from None  # a sheet went in, but not all of it was read
                raise
            self._emit(ScannedSheet(sides, self._dpi, self._fills_area))
            if self._glass:
                return End.DONE
        return End.FULL

    def _read_front(self, side: int) -> bool:
        """False if the feeder is empty."""
        is_first = side == self._job.first_side
        paper_due = time.monotonic() + (self._job.paper_wait_seconds if is_first else 0)
        while not self._try_front(side, wait_if_busy=is_first):
            if time.monotonic() >= paper_due:
                return self._try_again(side)
            self._await_paper(paper_due)
        return True

    def _try_again(self, side: int) -> bool:
        """Drivers also say "out of documents" for a failed fetch, a double feed or the device's Stop button."""
        self._handle.cancel()
        # Before the first sheet, a false end passes for no success: a person is asked for paper.
        blind_tries = 1 if side == self._job.first_side else self._blind_tries
        until = time.monotonic() + SECONDS_FOR_TRIES
        while self._retries_left and (loaded := self._options.paper_loaded()) is not False:
            read = self._try_front(side, wait_if_busy=True)
            if read or loaded:
                self._retries_left -= 1
                self._emit(Progress.FALSE_END)
            else:
                blind_tries = blind_tries - 1 if time.monotonic() < until else 0
            if read or not blind_tries:
                return read
            self._handle.cancel()
            self._pause(Progress.ALIVE, None if loaded else SECONDS_BETWEEN_TRIES)
        return False

    def _try_front(self, side: int, wait_if_busy: bool) -> bool:
        """False on "out of documents". Once paper moves, "busy" can mean a lost sheet, so it is never waited out."""
        busy_until = time.monotonic() + BUSY_SECONDS * wait_if_busy
        while True:
            try:
                self._read(side)
            except _sane.error as error:
                code = None if self._lines else quirks.ERRORS.get(str(error))
                if code is Code.NO_PAPER:
                    return False
                if code is not Code.SCANNER_BUSY or self._started or time.monotonic() >= busy_until:
                    raise
                self._handle.cancel()
                self._pause(Progress.ALIVE)
            else:
                return True

    def _await_paper(self, until: float) -> None:
        self._awaiting_paper = True
        self._handle.cancel()
        self._pause(Progress.AWAITING_PAPER)
        while self._options.paper_loaded() is False and time.monotonic() < until:
            self._pause(Progress.AWAITING_PAPER)

    def _read(self, side: int) -> None:
        self._lines, told_at, endless = 0, 0.0, False

        def progress(lines: int, _total: int) -> None:
            # This must not raise, and it is the only safe place to cancel from.
            nonlocal told_at, endless
            self._lines, endless = lines, lines * frame.width > MAX_PIXELS
            if stop.is_set() or endless:
                self._handle.cancel()
            elif (now := time.monotonic()) - told_at > PAUSE_SECONDS:
                told_at = now
                self._emit(Progress.READING)

        self._check_stop()
        self._started = self._awaiting_paper = False
        self._handle.start()
        self._started = True
        frame = Frame.of(self._handle.get_parameters())
        data = self._handle.dev.snap(True, True, progress)[0]
        self._check_stop()  # a cancelled side can come back cut off, as a success
        if endless or not data:
            raise ScanFault(Code.SCANNER_ERROR, "The scanner sent an empty or endless page")
        lines = frame.save(data, self._dpi, raw_file(self._job.folder, side), thumbnail_file(self._job.folder, side))
        self._fills_area |= self._most_lines is None or lines >= 0.99 * self._most_lines

    def _wait_for_disk(self) -> None:
        """Raw sides give their room back as they are processed."""
        deadline = time.monotonic() + DISK_WAIT_SECONDS
        while shutil.disk_usage(self._job.folder).free < FREE_BYTES:
            if time.monotonic() > deadline:
                raise OSError(errno.ENOSPC, "No space left on device")
            self._pause(Progress.ALIVE)

    def _pause(self, progress: Progress, seconds: float | None = None) -> None:
        self._emit(progress)
        time.sleep(seconds or PAUSE_SECONDS)
        self._check_stop()

    def _check_stop(self) -> None:
        if stop.is_set():
            raise InterruptedError
