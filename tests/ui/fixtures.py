"""Fixtures for every test that opens a window."""

import asyncio

import pytest

from kiosk.ui.application import application
from kiosk.ui.window import idle_tracker, input_guard
from tests.ui.stage import settle


class Clock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.now, self._moved = 0.0, asyncio.Event()

    async def sleep(self, seconds):
        end = self.now + seconds
        while self.now < end:
            await self._moved.wait()

    async def advance(self, seconds):
        for _ in range(3):
            await settle()
        self.now += seconds + 0.01
        self._moved.set()
        self._moved.clear()
        for _ in range(3):
            await settle()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (idle_tracker, input_guard):
        monkeypatch.setattr(module, "monotonic", lambda: clock.now)
    monkeypatch.setattr(idle_tracker, "sleep", clock.sleep)
    return clock


@pytest.fixture(scope="session")
def qapp():
    """pytest-qt's own would lack the product's fonts and style."""
    return application()
