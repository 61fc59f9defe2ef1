"""Sees each tap and key before the screen does: counts it as activity, guards it, and gives keys their meaning."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QSinglePointEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from kiosk.ui.screen import Screen
from kiosk.ui.window.idle_tracker import IdleTracker
from kiosk.ui.window.input_guard import InputGuard

_Type, _Key = QEvent.Type, Qt.Key
# Qt turns a finger or a pen on a button into these too.
_CLICKS = {_Type.MouseButtonPress, _Type.MouseButtonDblClick}
_MOVES = {_Type.MouseMove, _Type.TabletMove}
_POINTING = _CLICKS | _MOVES | {_Type.TouchBegin, _Type.TouchUpdate, _Type.TabletPress, _Type.Wheel}


class InputFilter(QObject):
    def __init__(self, window: QWidget, shortcuts: Mapping[int, Callable[[], None]]) -> None:
        super().__init__(window)
        self._window, self._shortcuts = window, shortcuts
        self.idle, self.guard = IdleTracker(), InputGuard(self)
        self.screen: Screen[Any] | None = None
        self.tabbed = False  # Qt also moves the focus by itself, and Enter must not follow that

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.KeyRelease and isinstance(event, QKeyEvent):
            self.guard.note_release(event)
        elif kind == _Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event)
        elif kind in _POINTING and not (
            kind in _MOVES and isinstance(event, QSinglePointEvent) and not event.buttons()
        ):
            self.idle.note_touch()
            if kind in _CLICKS and isinstance(event, QSinglePointEvent):
                self.tabbed = False
                target = self._window.childAt(event.position().toPoint())
                return isinstance(target, QPushButton) and self._is_too_soon(target)
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        """True if the focused widget must not get it."""
        screen, repeated = self.screen, self.guard.is_repeat(event)
        if not repeated:  # auto-repeat must not extend the time-out
            self.idle.note_touch()
        if screen is None or screen.swallows_keys:
            return True
        if event.key() in (_Key.Key_Tab, _Key.Key_Backtab):
            self.tabbed = True
        if not (meaning := self._meaning(screen, event)):
            return False
        action, button = meaning
        if not (repeated or self._is_too_soon(button)):
            action()
        return True

    def _meaning(self, screen: Screen[Any], event: QKeyEvent) -> tuple[Callable[[], object], QWidget | None] | None:
        """What the key does, and the button that it stands for."""
        key, focused = event.key(), QApplication.focusWidget()
        typing = isinstance(focused, QLineEdit | QPlainTextEdit)
        tabbed_to = focused if self.tabbed and isinstance(focused, QPushButton) else None
        if key in (_Key.Key_Return, _Key.Key_Enter):
            if isinstance(focused, QPlainTextEdit) and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                return lambda: focused.insertPlainText("\n"), None
            return (tabbed_to.click, tabbed_to) if tabbed_to else (screen.enter, screen.main_button)
        if key == _Key.Key_Escape:
            return screen.on_escape, None
        if key in self._shortcuts:
            return self._shortcuts[key], None
        if key == _Key.Key_Space and isinstance(focused, QPushButton):
            return focused.click, focused
        if key == _Key.Key_Space and screen.on_space and not typing:
            return screen.on_space, None
        if not typing and _Key.Key_1 <= key < _Key.Key_1 + min(len(screen.picks), 9):
            return screen.picks[key - _Key.Key_1], None
        return None

    def _is_too_soon(self, button: QWidget | None) -> bool:
        is_main = self.screen is not None and button is not None and button is self.screen.main_button
        return self.guard.seconds_left(is_main) > 0
