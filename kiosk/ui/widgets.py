"""The few kinds of widget that every screen is made of."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLayout,
    QLayoutItem,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QScroller,
    QStyle,
    QWidget,
)

from kiosk.ui.look import Look

MAX_SHOWN_CHARACTERS = 2000


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    # Absolute, or a Latin name on an Arabic screen would jump to the other side.
    side = Qt.AlignmentFlag.AlignRight if QApplication.isRightToLeft() else Qt.AlignmentFlag.AlignLeft
    widget.setAlignment(side | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter)
    widget.setText(text)
    return widget


def fitting(text: str) -> str:
    """Text from outside, cut to a readable length and free to wrap inside its longest word."""
    shown = text[:MAX_SHOWN_CHARACTERS] + ("…" if len(text) > MAX_SHOWN_CHARACTERS else "")
    shown = re.sub(r"\s*\n\s*", "\n", re.sub(r"[^\S\n]+|[\x00-\x08\x0e-\x1f]", " ", shown))
    return re.sub(r"\S{19,}", lambda word: "\u200b".join(re.findall(r".{1,6}", word[0])), shown)


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    widget = QPushButton(text.replace("&", "&&"))
    widget.setProperty("role", role)
    widget.setAccessibleName(text)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: action())
    return widget


def tool(look: Look, icon: str, name: str, action: Callable[[], object], worded: bool = False) -> QPushButton:
    widget = button(f" {name}" if worded else "", action, "" if worded else "key")
    widget.setAccessibleName(name)
    widget.setIcon(look.icon(icon))
    widget.setIconSize(look.icon_size)
    return widget


def switch(look: Look, text: str, on: bool, action: Callable[[bool], object]) -> QPushButton:
    widget = tool(look, "ticked" if on else "unticked", text, lambda: None, worded=True)
    widget.setCheckable(True)
    widget.setChecked(on)
    widget.toggled.connect(lambda on: widget.setIcon(look.icon("ticked" if on else "unticked")))
    widget.toggled.connect(action)
    return widget


def progress_bar(done: int = 0, total: int = 0) -> QProgressBar:
    bar = QProgressBar()
    bar.setTextVisible(False)
    bar.setRange(0, total)
    bar.setValue(done)
    return bar


def swipeable(area: QAbstractScrollArea) -> None:
    QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName(name)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    swipeable(area)
    return area


class Picture(QWidget):
    """One of the drawings in resources/pictures, as large as fits."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._drawing = look.drawing(f"pictures/{name}")
        self._largest = look.em * (15 if look.roomy else 11)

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
