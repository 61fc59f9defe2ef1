"""What all screens share: a body, a row of buttons with the main one in a fixed place, and an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from kiosk.api import Service
from kiosk.observable import Observable
from kiosk.station.status import Status
from kiosk.ui.theme import Theme
from kiosk.ui.widgets.controls import Flow, Picture, Scrolling, button
from kiosk.ui.widgets.text import label, restyle

V = TypeVar("V")


@dataclass(frozen=True)
class Context:
    theme: Theme
    language: str
    status: Status
    services: Sequence[Service]
    listening: bool = False  # documents are read out, into headphones


class Screen(QWidget, Generic[V]):
    """Made anew for each view, and again when the language or the theme changes."""

    answered = Signal(object)
    rearranged = Signal()  # its buttons now mean something else
    replaces_header = False  # it needs the height, and holds the header's buttons; emit `rearranged` after a change
    swallows_keys = False  # a key only shows that someone is there
    commits = False  # its main button signs, sends or opens something, so it wakes only after a visible pause
    updates_in_place = False  # a new view of the same type calls `refresh` and builds no new screen
    holds_input = False  # `resume` is then called too when the person comes back from another screen
    has_more_to_speak = False  # see `spoken`
    progress = 0.0  # how far along the step is

    def __init__(self, view: V, context: Context) -> None:
        super().__init__()
        self.view, self.context, self.theme = view, context, context.theme
        self.is_answered = False
        self.main_button: QPushButton | None = None
        # Not a focus proxy, which would make Tab skip whatever comes before it.
        self.first_focus: QWidget = self
        self.on_escape: Callable[[], object] = lambda: None
        self.on_space: Callable[[], object] | None = None
        self.picks: list[Callable[[], object]] = []  # what the digits 1 to 9 do
        self._cleanups: list[Callable[[], object]] = []
        theme = self.theme
        self.body, self.others = QVBoxLayout(), Flow(theme.gap)
        self.body.setSpacing(theme.gap)
        self._footer = QBoxLayout(self._across())
        self._footer.setSpacing(theme.gap)
        self._footer.addLayout(self.others, 0 if theme.upright else 1)
        layout = QVBoxLayout(self)
        layout.setSpacing(theme.gap)
        layout.setContentsMargins(theme.margin, theme.gap, theme.margin, theme.margin)
        layout.addLayout(self.body, 1)
        layout.addLayout(self._footer)
        self._column = layout
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Show `self.view`, which has just replaced another. See `updates_in_place`."""

    async def spoken(self) -> str:
        """What spoken guidance reads after the labels, such as a document's text. Only into headphones."""
        return ""

    def resume(self, earlier: Self) -> None:
        """Take over what the person has entered on the screen that this one is made anew from."""

    def take_focus(self, earlier: "Screen[Any] | None") -> bool:
        """True if the focus stays on the same button, as it does where a choice brings up the same kind of screen."""
        if earlier and type(earlier) is type(self):
            for was, now in zip(earlier.findChildren(QPushButton), self.findChildren(QPushButton), strict=False):
                if was.hasFocus() and now.isVisible() and now.isEnabled():
                    now.setFocus()
                    return True
        self.first_focus.setFocus()
        return False

    def fade_main_button(self, faded: bool) -> None:
        if self.main_button:
            restyle(self.main_button, "waking", faded or None)

    def enter(self) -> None:
        if self.main_button:
            self.main_button.click()

    def dispose(self) -> None:
        while self._cleanups:
            self._cleanups.pop()()

    def when_disposed(self, cleanup: Callable[[], object]) -> None:
        self._cleanups.append(cleanup)

    def follow(self, source: Observable, refresh: Callable[[], object]) -> None:
        self.when_disposed(source.follow(refresh))
        refresh()

    def answering(self, answer: Any) -> Callable[[], None]:
        return lambda: self.answered.emit(answer)

    def main(self, text: str, action: Callable[[], object], beside: QPushButton | None = None) -> QPushButton:
        """`beside` shares the main button's row, which saves a row on an upright screen."""
        self.main_button = button(text, action, "main")
        self._footer.addLayout(row := QHBoxLayout())
        for each in filter(None, (beside, self.main_button)):
            row.addWidget(each, int(each is self.main_button and self.theme.upright), Qt.AlignmentFlag.AlignBottom)
        return self.main_button

    def other(self, text: str, action: Callable[[], object], escape: bool = False) -> QPushButton:
        widget = button(text, action)
        self.others.addWidget(widget)
        if escape:
            self.on_escape = action
        return widget

    def row(self, *widgets: QWidget) -> QHBoxLayout:
        """The first widget takes the room that the rest leave."""
        row = QHBoxLayout()
        for place, widget in enumerate(widgets):
            row.addWidget(widget, 0 if place else 1)
        self.body.addLayout(row)
        return row

    def tools(self, heading: QWidget | None, *tools: QWidget) -> None:
        """A row of the body. On an upright screen the tools go above the footer instead, within reach."""
        if self.theme.upright:
            self._column.insertLayout(self._column.count() - 1, Flow(self.theme.gap, *tools))
            if heading:
                self.body.addWidget(heading)
        elif heading:
            self.row(heading, *tools)
        else:
            self.body.addLayout(Flow(self.theme.gap, *tools))

    def hold_header_controls(self, controls: QWidget) -> None:
        """On an upright screen, and where `replaces_header` is set."""
        self.place_above_footer(controls)

    def place_above_footer(self, widget: QWidget) -> None:
        self._column.insertWidget(self._column.count() - 1, widget)

    def message(self, picture: str, title: str, *below: str | QWidget | None) -> QLabel:
        """A picture beside a title and what follows it. Returns the title."""
        theme, heading = self.theme, label(title, "title")
        text = QWidget()
        column = QVBoxLayout(text)
        column.setContentsMargins(theme.gap // 2, 0, theme.gap // 2, 0)  # clear of a scroll bar on either side
        column.setSpacing(round(theme.gap * 1.3))
        column.addStretch(0 if theme.upright else 1)
        for part in (heading, *filter(None, below)):
            widget = label(part, "muted") if isinstance(part, str) else part
            if theme.upright and isinstance(widget, QLabel):
                widget.setAlignment(Qt.AlignmentFlag.AlignCenter)  # under the picture
            column.addWidget(widget)
        column.addStretch(1)
        sides = QBoxLayout(self._across())
        sides.setSpacing(max(theme.margin, theme.em))
        sides.addWidget(Picture(theme, picture), (5 if theme.upright else 4) if theme.roomy else 3)
        sides.addWidget(Scrolling(text, title), 6 if theme.roomy else 8)
        self.body.addLayout(sides)
        self.setAccessibleName(title)
        return heading

    def _across(self) -> QBoxLayout.Direction:
        return QBoxLayout.Direction.TopToBottom if self.theme.upright else QBoxLayout.Direction.LeftToRight
