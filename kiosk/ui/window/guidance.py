"""Spoken guidance: reads out what the screen shows, so the two can never differ."""

import asyncio
import re
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QWidget

from kiosk.speech.speaker import Speaker
from kiosk.ui import language
from kiosk.ui.screen import Screen
from kiosk.ui.screens.options import Preferences
from kiosk.ui.widgets.text import MAY_BREAK
from kiosk.waiting import uninterrupted

SETTLE_SECONDS = 0.25  # for a tap or key to take effect
MAX_SPOKEN_CHARACTERS = 100_000


class Guidance(QObject):
    """Without headphones it speaks only the product's own wording, so a new screen cannot leak by mistake."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.screen: Screen[Any] | None = None
        self._stale = asyncio.Event()

    def look_again(self) -> None:
        self._stale.set()

    async def run(self) -> None:
        """Until cancelled, which silences it. Raises `KioskError` if speech does not work."""
        speaker, heard_screen, heard_focus = Speaker(), None, ""
        heard: list[str] = []
        self._stale.set()
        try:
            while True:
                await self._stale.wait()
                await asyncio.sleep(SETTLE_SECONDS)
                self._stale.clear()
                if not (screen := self.screen):
                    continue
                is_new = screen is not heard_screen
                labels = _labels(screen)
                lines, focus = self._fit_to_say(labels), " ".join(self._fit_to_say(self._focused()))
                buttons = self._fit_to_say([button.accessibleName() for button in _buttons(screen)])
                known = set() if is_new else set(heard)
                if self.preferences.headphones:
                    if not known.issuperset(lines):  # another page or question is read whole, repeated lines too
                        known.intersection_update(lines)
                    lines += (await screen.spoken())[:MAX_SPOKEN_CHARACTERS].splitlines()
                    if screen is not self.screen or not self.preferences.headphones:  # while a page was being read
                        self._stale.set()
                        continue
                elif screen.has_more_to_speak or lines != labels:
                    lines.append(self.tr("The rest is private. To hear it, put on headphones and press F2."))
                fresh = [line for line in lines if line.strip() and line not in known] + buttons * is_new
                fresh += [focus] if focus and focus != heard_focus and focus not in fresh else []
                heard_screen, heard_focus, heard = screen, focus, lines
                if fresh or is_new:
                    await speaker.say(self.preferences.language, fresh)
        finally:
            await uninterrupted(speaker.close())

    def _focused(self) -> list[str]:
        widget = QApplication.focusWidget()
        if widget is None or widget is self.screen:
            return []
        texts = [widget.accessibleName()]
        if isinstance(widget, QPushButton) and widget.isChecked():
            texts.append(self.tr("selected"))
        if isinstance(widget, QLineEdit) and widget.echoMode() == QLineEdit.EchoMode.Normal:
            texts += [widget.text() or widget.placeholderText()] * self.preferences.headphones
        return list(dict.fromkeys(texts))

    def _fit_to_say(self, texts: list[str]) -> list[str]:
        texts = [text for text in texts if text.strip()]
        if self.preferences.headphones:
            return texts
        own = _pattern(language.own_wording())
        return [text for text in texts if own.fullmatch(text.strip())]


@lru_cache(maxsize=1)
def _pattern(wording: frozenset[str]) -> re.Pattern[str]:
    """Matches the product's own sentences, one after another, with only small numbers filled in."""
    fixed_parts = (re.split(r"%n|\{\w*}", text) for text in wording)
    sentences = (r"\d{1,3}".join(map(re.escape, parts)) for parts in fixed_parts if any(parts))
    return re.compile(rf"(?:(?:{'|'.join(sentences)})(?:\s+|$))+")


def _labels(screen: QWidget) -> list[str]:
    texts = (label.text().replace(MAY_BREAK, "") for label in screen.findChildren(QLabel) if label.isVisible())
    return [text for text in texts if text.strip()]


def _buttons(screen: QWidget) -> list[QPushButton]:
    """The screen's own, then the header's."""
    buttons = dict.fromkeys([*screen.findChildren(QPushButton), *screen.window().findChildren(QPushButton)])
    return [b for b in buttons if b.isVisible() and b.isEnabled() and b.property("role") != "key"]
