"""Ways to wait: for the first of several things, for a signal, and before trying again."""

import asyncio
import contextlib
import random
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


async def first(*options: Awaitable[T]) -> T:
    """The result of whichever ends first (the earliest argument on a tie), once the others have wound up."""
    tasks = [asyncio.ensure_future(option) for option in options]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        winner = next(task for task in tasks if task.done())
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return winner.result()


async def nap(seconds: float, alarm: asyncio.Event) -> None:
    """Sleep, unless the alarm is or gets set. Resets it."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(max(seconds, 0)):
            await alarm.wait()
    alarm.clear()


@dataclass
class Backoff:
    """Doubling delays with jitter, so that fifty stations do not come back in step."""

    longest: float
    failures: int = 0

    def next(self) -> float:
        self.failures += 1
        return min(2.0 ** min(self.failures - 1, 20), self.longest) * random.uniform(0.5, 1)

    def reset(self) -> None:
        self.failures = 0


async def uninterrupted(work: Awaitable[T]) -> T:
    """Put cancellation off until `work` is done: for a write that must not be left half known."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise
