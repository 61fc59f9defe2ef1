"""The visitor's own language, text size, contrast and spoken guidance."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from kiosk.ui import language
from kiosk.ui.screen import Screen
from kiosk.ui.widgets.controls import Flow, Scrolling, choice, switch, tool
from kiosk.ui.widgets.text import label

_HEIGHT_FOR_TITLES = 25  # em
_HEIGHT_FOR_ALL = 38  # em; a shorter upright screen cannot hold languages and switches in its lower half


@dataclass(frozen=True)
class Preferences:
    language: str
    large_text: bool
    high_contrast: bool
    speech: bool = False
    headphones: bool = False
    speech_failed: bool = False


class OptionsScreen(Screen[Preferences]):
    """Answers with changed preferences, or with None when the person is done."""

    def build(self) -> None:
        theme, view = self.theme, self.view
        self._languages = [
            choice(name, code == view.language, self.answering(replace(view, language=code)))
            for code, name in language.names().items()
        ]
        self._modes = [
            self._switch(self.tr("Large text"), "large_text"),
            self._switch(self.tr("High contrast"), "high_contrast"),
            self._switch(self.tr("Read aloud"), "speech"),
        ]
        if view.speech:
            self._modes.append(self._switch(self.tr("I wear headphones"), "headphones"))
        if theme.upright and theme.height < _HEIGHT_FOR_ALL * theme.em:
            self._modes.insert(0, tool(theme, "globe", self.tr("Language"), self._show_languages, worded=True))
            for each in self._languages:
                each.hide()
        column = QVBoxLayout(content := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.gap)
        column.addStretch()
        for title, options in ((self.tr("Language"), self._languages), (self.tr("Display and sound"), self._modes)):
            if theme.roomy or (not theme.upright and theme.height >= _HEIGHT_FOR_TITLES * theme.em):
                column.addSpacing(theme.gap)
                column.addWidget(label(title, "title"))
            column.addLayout(Flow(theme.gap, *options))
            column.addSpacing(theme.gap)
        if not theme.upright:
            column.addStretch()
        self.body.addWidget(Scrolling(content, self.tr("Text and language")))
        if view.speech_failed:
            self.body.addWidget(label(self.tr("This station cannot speak just now. Please ask at the desk."), "alert"))
        self.on_escape = self.answering(None)
        self.main(self.tr("Done"), self.on_escape)

    def _show_languages(self) -> None:
        for each in self._languages:
            each.show()
        self._languages[0].setFocus()
        for each in self._modes:
            each.hide()
        self.rearranged.emit()

    def _switch(self, text: str, preference: str) -> QPushButton:
        return switch(self.theme, text, getattr(self.view, preference), partial(self._change, preference))

    def _change(self, preference: str, on: bool) -> None:
        self.answered.emit(replace(self.view, **{preference: on}, speech_failed=False))  # type: ignore[arg-type]
