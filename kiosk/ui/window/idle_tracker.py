"""When the window was last touched, and what waits on that."""

import asyncio
import math
from asyncio import sleep
from collections.abc import Callable
from time import monotonic

from kiosk.observable import Observable
from kiosk.waiting import first

_TIMER_SLACK = 0.005  # Qt's timers may fire a little early


class IdleTracker(Observable):
    def __init__(self) -> None:
        super().__init__()
        self._touched = asyncio.Event()
        self._touched_at = -math.inf

    def note_touch(self) -> None:
        self._touched_at = monotonic()
        self._touched.set()
        self.changed()

    @property
    def seconds(self) -> float:
        return monotonic() - self._touched_at

    async def untouched_for(self, seconds: float) -> None:
        since = monotonic()
        while (left := max(self._touched_at, since) + seconds - monotonic()) > 0:
            await sleep(left + _TIMER_SLACK)

    async def touched_within(self, seconds: float, tick: Callable[[int], None]) -> bool:
        """`tick` is told the whole seconds that are left."""

        async def count_down(end: float) -> bool:
            while (left := end - monotonic()) > 0:
                tick(math.ceil(left))
                await sleep(min(left + _TIMER_SLACK, 1))
            return False

        self._touched.clear()
        return await first(self._touched.wait(), count_down(monotonic() + seconds))
