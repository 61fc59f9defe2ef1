"""The few kinds of widget that every screen is made of."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QLayout,
    QLayoutItem,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStyle,
    QWidget,
)

from kiosk.ui.theme import Theme
from kiosk.ui.widgets.swipe import Swipe


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    widget = QPushButton()
    reword(widget, text)
    widget.setProperty("role", role)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: action())
    return widget


def tool(theme: Theme, icon: str, name: str, action: Callable[[], object], worded: bool = False) -> QPushButton:
    widget = button(f" {name}" if worded else "", action, "" if worded else "key")
    widget.setAccessibleName(name)
    widget.setIcon(theme.icon(icon))
    widget.setIconSize(theme.icon_size)
    return widget


def choice(text: str, chosen: bool, action: Callable[[], object]) -> QPushButton:
    widget = button(text, action)
    widget.setCheckable(True)
    widget.setChecked(chosen)
    return widget


def reword(widget: QPushButton, text: str) -> None:
    widget.setText(text.replace("&", "&&"))
    widget.setAccessibleName(text)


def switch(theme: Theme, text: str, on: bool, action: Callable[[bool], object]) -> QPushButton:
    widget = tool(theme, "ticked" if on else "unticked", text, lambda: None, worded=True)
    widget.setCheckable(True)
    widget.setChecked(on)
    widget.toggled.connect(lambda on: widget.setIcon(theme.icon("ticked" if on else "unticked")))
    widget.toggled.connect(action)
    return widget


def progress_bar(done: int = 0, total: int = 0) -> QProgressBar:
    bar = QProgressBar()
    bar.setTextVisible(False)
    bar.setRange(0, total)
    bar.setValue(done)
    return bar


class Scrolling(QScrollArea):
    """For text that may not fit. With `tallest`, it asks for its content's height up to that."""

    _tallest: int | None = None  # events arrive while Qt's own constructor runs

    def __init__(self, content: QWidget, name: str, tallest: int | None = None) -> None:
        super().__init__()
        self._content, self._tallest = content, tallest
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content)
        self.verticalScrollBar().rangeChanged.connect(self._offer_scrolling)

    def event(self, event: QEvent) -> bool:
        # Not in `resizeEvent`, during which Qt ignores a change of height and leaves the last lines out of view.
        if self._tallest and event.type() == QEvent.Type.Resize:
            content = self._content
            needed = (
                content.heightForWidth(self.width()) if content.hasHeightForWidth() else content.sizeHint().height()
            )
            self.setFixedHeight(min(needed, self._tallest))
        return super().event(event)

    def _offer_scrolling(self, least: int, most: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if most > least else Qt.FocusPolicy.NoFocus)
        if most > least and not self.findChild(Swipe):  # only when needed: each event filter leaks half a kilobyte
            Swipe(self)


class Picture(QWidget):
    """One of the drawings in resources/pictures, as large as fits."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._drawing = theme.drawing(f"pictures/{name}")
        self._largest = theme.em * (15 if theme.roomy else 11)

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height(), self._largest)
        with QPainter(self) as painter:
            self._drawing.render(painter, QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side))


class Flow(QLayout):
    """A row that wraps, for buttons whose words are longer in some languages."""

    def __init__(self, gap: int, *widgets: QWidget) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(gap)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(QStyle.visualRect(QApplication.layoutDirection(), area, place.translated(area.topLeft())))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y = [], 0, 0
        row_height = self.minimumSize().height()
        for item in self._items:
            if not item.isEmpty():
                needed = item.sizeHint().width()
                if x and x + needed > width:
                    x, y = 0, y + row_height + self.spacing()
                places.append((item, QRect(x, y, needed, row_height)))
                x += needed + self.spacing()
        return places
