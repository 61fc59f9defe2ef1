"""Keeps one tap or key press from answering two questions."""

import math
from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QKeyEvent

# The main button is in the same place on every screen, so a double tap would answer two.
DOUBLE_TAP_SECONDS = 0.35
NOTICEABLE_PAUSE_SECONDS = 0.8
_REPEAT_GAP_MILLISECONDS = 3


class InputGuard:
    def __init__(self, parent: QObject) -> None:
        self._buttons_from = self._main_button_from = -math.inf
        self._released_at: dict[int, int | None] = {}  # by key, and None while it is down
        self._pause_ended: Callable[[], object] = lambda: None
        self._pause = QTimer(parent, singleShot=True)
        self._pause.timeout.connect(self._end_pause_when_due)

    def note_new_buttons(self) -> None:
        self._buttons_from = monotonic() + DOUBLE_TAP_SECONDS
        self._main_button_from = self._buttons_from
        self._pause.stop()

    def pause_main_button(self, ended: Callable[[], object]) -> None:
        self._main_button_from = monotonic() + NOTICEABLE_PAUSE_SECONDS
        self._pause_ended = ended
        self._end_pause_when_due()

    def seconds_left(self, main_button: bool = True) -> float:
        return max((self._main_button_from if main_button else self._buttons_from) - monotonic(), 0)

    def is_repeat(self, press: QKeyEvent) -> bool:
        """X11 repeats a held key as a release and a press with one timestamp, and Qt often fails to mark those."""
        released_at = self._released_at.get(press.key(), -math.inf)
        self._released_at[press.key()] = None
        return (
            press.isAutoRepeat()
            or released_at is None
            or 0 <= press.timestamp() - released_at <= _REPEAT_GAP_MILLISECONDS
        )

    def note_release(self, release: QKeyEvent) -> None:
        self._released_at[release.key()] = release.timestamp()

    def _end_pause_when_due(self) -> None:
        if left := self.seconds_left():  # Qt's timers may fire early
            self._pause.start(math.ceil(left * 1000))
        else:
            self._pause_ended()
