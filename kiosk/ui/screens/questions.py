"""Ready screens for a step's plain questions."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from kiosk.api import Choice, Choose, Notice
from kiosk.ui.language import translated
from kiosk.ui.screen import Screen
from kiosk.ui.widgets.controls import Flow, Scrolling, button
from kiosk.ui.widgets.text import fitting


class NoticeScreen(Screen[Notice]):
    progress = 0.5

    def build(self) -> None:
        self.message(
            self.view.picture, translated(self.view.title), *(fitting(translated(line)) for line in self.view.lines)
        )
        self.other(self.tr("Cancel"), self.answering(Choice.DECLINE), escape=True)
        self.main(self.tr("Continue"), self.answering(Choice.GO))


class ChooseScreen(Screen[Choose]):
    progress = 0.5

    def build(self) -> None:
        options = [button(translated(text), self.answering(place)) for place, text in enumerate(self.view.options)]
        self.picks = [option.click for option in options]
        theme, title = self.theme, translated(self.view.title)
        if theme.upright:  # under the title they would reach into the upper half
            self.message(self.view.picture, title)
            layout = Flow(theme.gap) if theme.is_cramped else QVBoxLayout()
            layout.setContentsMargins(0, 0, 0, theme.gap)
            layout.setSpacing(theme.gap)
            for option in options:
                layout.addWidget(option)
            (holder := QWidget()).setLayout(layout)
            self.place_above_footer(Scrolling(holder, title, tallest=theme.height // 3))
        else:
            self.message(self.view.picture, title, *options)
        self.other(self.tr("Cancel"), self.answering(Choice.DECLINE), escape=True)
