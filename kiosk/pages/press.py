"""The station's handle on the page pipeline. It imports nothing heavy and never blocks the loop.

Pages share one worker process. When that crashes or hangs, nobody knows which page was to blame, so each page in
flight is tried once more in a process of its own. A page that fails there too goes in as scanned.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from kiosk.pages.model import CORES, Page, Scan
from kiosk.workers.process import Worker, WorkerLost

log = logging.getLogger(__name__)

_ENVIRONMENT = {
    # The pipeline spreads the work itself; the libraries' own threads would only spin.
    "OMP_THREAD_LIMIT": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    # A page's images reuse the memory of the one before, but larger ones go back to the system.
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    "MALLOC_ARENA_MAX": str(CORES),
}


class PressClosed(Exception):
    """`Press.close` ended this call."""


class Press:
    def __init__(
        self,
        languages: Sequence[str],
        *,
        page_seconds: float = 60,
        idle_seconds: float = 60,
        module: str = "kiosk.pages.worker",
    ) -> None:
        self._languages = tuple(languages)
        self._page_seconds = page_seconds
        self._idle_seconds = idle_seconds
        self._module = module
        self._slots = asyncio.Semaphore(CORES)
        self._solitude = asyncio.Lock()
        self._shared: Worker | None = None
        self._solitary: Worker | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._calls = 0
        self._closed = False

    def warm(self) -> None:
        """Start the worker now, so that it loads while the first sheet moves."""
        self._shared_worker()
        self._restart_idle_timer()

    async def process(self, scan: Scan, folder: Path) -> Page:
        """Make `scan` a finished page in `folder`, synced to disk. Once cancelled, it writes nothing more."""
        async with self._turn():
            try:
                page: Page = await self._call("clean", scan, folder, self._languages, seconds=self._page_seconds)
            except (OSError, PressClosed):
                raise
            except Exception as error:
                # The type alone, because a message could quote the page.
                log.warning("A page goes in as scanned, after %s", type(error).__name__)
                page = await self._call("keep_as_scanned", scan, folder, seconds=max(self._page_seconds, 60))
        return page

    async def bind(self, pages: Sequence[tuple[Page, int]], target: Path, *, title: str, created: datetime) -> int:
        """Write the pages, each with its clockwise quarter turns, as PDF/A-2b. Returns the count read back."""
        leaves = [(page.folder, turns) for page, turns in pages]
        async with self._turn():
            count: int = await self._call("bind", leaves, target, title, created, seconds=60 + len(leaves))
        return count

    def close(self) -> None:
        """End the workers for good. Unfinished and later calls raise `PressClosed`."""
        self._closed = True
        self._restart_idle_timer()
        for worker in (self._shared, self._solitary):
            if worker:
                worker.kill()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        self._calls += 1
        self._restart_idle_timer()
        try:
            async with self._slots:
                yield
        finally:
            self._calls -= 1
            self._restart_idle_timer()

    async def _call(self, function: str, *arguments: object, seconds: float) -> Any:
        worker = self._shared_worker()
        try:
            return await worker.call(function, *arguments, seconds=seconds)
        except asyncio.CancelledError:
            worker.kill()  # the caller may now delete or reuse the folder
            raise
        except WorkerLost:
            async with self._solitude:
                self._solitary = self._start_worker()
                try:
                    return await self._solitary.call(function, *arguments, seconds=seconds)
                finally:
                    self._solitary.kill()

    def _shared_worker(self) -> Worker:
        if not (self._shared and self._shared.alive):
            self._shared = self._start_worker()
        return self._shared

    def _start_worker(self) -> Worker:
        if self._closed:
            raise PressClosed
        return Worker(self._module, _ENVIRONMENT)

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._shared and not self._calls and not self._closed:
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds, self._shared.kill)
