"""The one window. It never opens a dialog, because a nested Qt loop would freeze the station's tasks."""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QVBoxLayout, QWidget

from kiosk.api import Service
from kiosk.api.views import Closing, Idle, Question, Subject, View, WaitingList
from kiosk.settings import Settings
from kiosk.station.status import Status
from kiosk.ui import language
from kiosk.ui.application import Size, place
from kiosk.ui.screen import Context, Screen
from kiosk.ui.screens.idle import Unconfigured
from kiosk.ui.screens.table import SCREENS, ScreenTable
from kiosk.ui.screens.time_out import Countdown
from kiosk.ui.theme import Theme
from kiosk.ui.widgets.controls import progress_bar
from kiosk.ui.window.header import Header
from kiosk.ui.window.input_filter import InputFilter
from kiosk.ui.window.interruptions import Interruptions
from kiosk.ui.window.layer import Layers
from kiosk.ui.window.visitor import Visitor
from kiosk.waiting import first

T = TypeVar("T")


class Window(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._status = settings, Status()
        self._services: Sequence[Service] = ()
        self._screens = dict(SCREENS)
        self.setObjectName("window")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.closed, self.staff_wanted = asyncio.Event(), asyncio.Event()
        self.layers = Layers(self._screens, self._context)
        self.layers.follow(self._show_top)
        self.step, self.staff = self.layers.step, self.layers.staff
        self._visitor = visitor = Visitor(settings.screen, self.layers.options)
        visitor.follow(self._restyle)
        shortcuts = {Qt.Key.Key_F1: visitor.toggle_speech, Qt.Key.Key_F2: visitor.toggle_headphones}
        self.input = InputFilter(self, {int(key): action for key, action in shortcuts.items()})
        self.input.idle.follow(visitor.guidance.look_again)
        self._header: Header | None = None
        self._subject: Subject | None = None
        self._theme = self._theme_now()
        self._interruptions = Interruptions(self.layers, self.input.idle, settings.station.timeout_seconds)
        self._progress = progress_bar(0, 100)
        self._progress.setObjectName("progress")
        self._layout = QVBoxLayout(self)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self._progress)

    def open(self, size: Size | None) -> None:
        place(self, size)
        self._restyle()
        self.setVisible(True)
        self.windowHandle().installEventFilter(self.input)
        self.activateWindow()

    def attach(self, status: Status, services: Sequence[Service], screens: ScreenTable) -> None:
        """The station has loaded: follow it, and show these further screens."""
        self._status = self._interruptions.status = status
        self._services = services
        self._screens.update(screens)
        QScrollArea().viewport()  # PySide takes a frame to load all widget classes when Qt first hands it a widget
        self._restyle()

    @property
    def top(self) -> Screen[Any] | None:
        return self.input.screen

    @property
    def language(self) -> str:
        return self._visitor.preferences.language

    @property
    def idle_seconds(self) -> float:
        return 0 if self._interruptions.someone_is_waiting else self.input.idle.seconds

    def show_subject(self, subject: Subject | None) -> None:
        self._subject = subject
        self._arrange_header(self.top)

    def present(self, view: View) -> None:
        self._visitor.stays &= not isinstance(view, Idle)
        self.step.show(view)

    async def ask(self, question: Question[T], *, no_timeout: bool = False) -> T:
        asking: Awaitable[T] = self.step.ask(question)
        time_out = [] if no_timeout else [self._interruptions.time_out()]
        answer = await first(asking, self._interruptions.offer_help(), *time_out)
        self._visitor.stays = isinstance(question, WaitingList) and isinstance(answer, int)
        return answer

    def greet(self, language: str | None) -> None:
        self._interruptions.want_help(False)
        self.step.forget()
        self._visitor.reset(language)

    async def untouched_for(self, seconds: float) -> None:
        await self.input.idle.untouched_for(seconds)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._header and self._theme_now() != self._theme:
            self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if not self.isFullScreen():
            self.closed.set()

    def _theme_now(self) -> Theme:
        modes = self._visitor.preferences.large_text, self._visitor.preferences.high_contrast
        return Theme(self.width(), self.height(), self.devicePixelRatioF(), self._settings.screen.accent, *modes)

    def _context(self) -> Context:
        return Context(self._theme, self.language, self._status, self._services, self._visitor.preferences.headphones)

    def _restyle(self) -> None:
        self._theme = self._theme_now()
        language.use(self.language)
        if self.styleSheet() != self._theme.style_sheet:
            self.setStyleSheet(self._theme.style_sheet)
        if self._header:
            self._header.dispose()
        self._header = header = Header(self._settings.screen, self._context())
        header.options.clicked.connect(self._visitor.offer_options)
        header.help.clicked.connect(lambda: self._interruptions.want_help())
        header.staff.clicked.connect(self.staff_wanted.set)
        self._layout.insertWidget(1, header)
        self.layers.rebuild()
        self._show_top()

    def _show_top(self) -> None:
        top = self.layers.top
        progress = self.step.screen.progress if self.step.screen and not self.staff.screen else 0
        if progress or not top or isinstance(top.view, Idle) or self.staff.screen:
            self._progress.setValue(round(100 * progress))
        self._arrange_header(top)
        if top is not self.top:
            self._replace_top(top)
        self._visitor.guidance.look_again()

    def _arrange_header(self, top: Screen[Any] | None) -> None:
        if not (header := self._header):
            return
        shown = bool(top and isinstance(top.view, View) and not self.staff.screen)
        header.show_above(top if shown else None)
        if top and shown:
            helpful = top is self.step.screen and isinstance(top.view, Question) and not isinstance(top.view, Closing)
            header.name(self._subject if not isinstance(top.view, Idle | WaitingList) else None)
            header.help.setVisible(helpful)
            # Where there is no room for both, staff come in through the help screen.
            header.staff.setVisible(not isinstance(top.view, Unconfigured) and (self._theme.roomy or not helpful))
            header.options.setVisible(not isinstance(top.view, Idle))

    def _replace_top(self, top: Screen[Any] | None) -> None:
        earlier = self.top
        self.input.screen = self._visitor.guidance.screen = top
        if earlier:
            earlier.rearranged.disconnect(self._rearranged)
            self._layout.removeWidget(earlier)
        if top:
            top.rearranged.connect(self._rearranged)
            self._layout.addWidget(top, 1)
            top.setVisible(True)
            self.input.tabbed &= top.take_focus(earlier)
        if earlier:
            earlier.hide()
        self._guard_buttons(after_a_dismissal=bool(earlier and isinstance(earlier.view, Countdown | Closing)))

    def _rearranged(self) -> None:
        self.input.tabbed = False
        self._arrange_header(self.top)
        self._guard_buttons()

    def _guard_buttons(self, after_a_dismissal: bool = False) -> None:
        self.input.guard.note_new_buttons()
        if top := self.top:
            pauses = top.commits or after_a_dismissal
            top.fade_main_button(pauses)
            if pauses:
                self.input.guard.pause_main_button(partial(top.fade_main_button, False))
