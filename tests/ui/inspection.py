"""What is wrong with the screen that a window shows. Sizes are in the display's own pixels."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLineEdit,
    QListView,
    QPushButton,
    QScrollArea,
    QWidget,
)

from kiosk.api.views import Closing, Idle, Question, View
from kiosk.steps.scan.screens.page_grid import PageGrid
from kiosk.steps.signature.screens.options import OptionList
from kiosk.ui.document.scroller import Scroller
from kiosk.ui.ink.pad import InkPad
from kiosk.ui.widgets.text import MAY_BREAK

TARGET, TEXT = 56, 20
CONTROLS = (QPushButton, QLineEdit, QListView, Scroller, InkPad)


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def faults(window, may_scroll):
    shown = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    parts = [widget for widget in shown if isinstance(widget, (*CONTROLS, QLabel, QScrollArea))]
    controls = [part for part in parts if isinstance(part, CONTROLS) or _scrolls(part)]
    for part in parts:
        yield from (f"{_name(part)} {fault}" for fault in _misfits(part, may_scroll))
    seen = [(part, _seen(part)) for part in parts]
    for (one, here), (other, there) in combinations(seen, 2):
        if here.intersects(there) and not one.isAncestorOf(other):
            yield f"{_name(one)} overlaps {_name(other)}"
    yield from _missing_header_controls(window, controls)
    reached = _tab_stops(window)
    unlabelled_keys = [QApplication.translate("", name) for name in ("Shift", "Delete")]
    for control in controls:
        if not control.accessibleName().strip():
            yield f"{_name(control)} has no accessible name"
        if (
            isinstance(control, CONTROLS)
            and min(control.width(), control.height()) * window.devicePixelRatio() < TARGET
        ):
            yield f"{_name(control)} is a small target"
        if window.height() > window.width() and _is_in_upper_half(control):
            yield f"{_name(control)} is out of reach"
        if isinstance(control, QPushButton) and not control.text() and control.accessibleName() not in unlabelled_keys:
            yield f"{_name(control)} has no label"
        if control.isEnabled() and control not in reached and not isinstance(control, InkPad):
            yield f"{_name(control)} cannot be reached by keyboard"


def _is_in_upper_half(control):
    window = control.window()
    if window.top.theme.is_cramped and (control.property("role") == "key" or isinstance(control, OptionList)):
        return False  # with the buttons, they need more than half of a small display
    if isinstance(control, OptionList):
        return place(control).top() + control.sizeHintForRow(0) < window.height() / 2
    return isinstance(control, QPushButton) and place(control).bottom() < window.height() / 2


def _missing_header_controls(window, controls):
    """Every screen of a step offers the options, and every question offers help."""
    view, labels = window.top.view, [str(control.property("text")).strip() for control in controls]
    if isinstance(view, View) and not isinstance(view, Idle):
        asks = isinstance(view, Question) and not isinstance(view, Closing)
        for name in ["Text and language", *["Help"] * asks]:
            if QApplication.translate("", name) not in labels:
                yield f"{name} is not in view"


def _misfits(part, may_scroll):
    if part.font().pixelSize() * part.devicePixelRatio() < TEXT:
        yield "has small text"
    widget = part
    while (parent := widget.parentWidget()) and not isinstance(parent.parentWidget(), QAbstractScrollArea):
        if not parent.rect().contains(widget.geometry()):
            yield "is cut off"
        widget = parent
    if isinstance(part, QLabel) and part.text():
        if part.textFormat() != Qt.TextFormat.PlainText:
            yield "is not plain text"
        room, flags = part.contentsRect(), Qt.TextFlag.TextWordWrap if part.wordWrap() else 0
        needed = part.fontMetrics().boundingRect(room, flags, part.text())
        if needed.width() > room.width() + 1 or needed.height() > room.height():
            yield f"is clipped: {needed.size().toTuple()} in {room.size().toTuple()}"
        words = [word for word in part.text().split() if not any(map(str.isdigit, word))]  # an id may break
        if any(MAY_BREAK in word for word in words) and not may_scroll:
            yield "breaks a word"
    elif isinstance(part, QPushButton):
        if part.sizeHint().width() > part.width() or part.fontMetrics().height() > part.height():
            yield "is clipped"
    elif isinstance(part, PageGrid):
        if max(map(part.fontMetrics().horizontalAdvance, part.model().stringList())) > part.cell.width():
            yield "clips a caption"
        if part.cell.height() > part.height():
            yield "shows no whole page"
    elif isinstance(part, QScrollArea) and not part.widget().property("pixmap"):
        if part.widget().width() > part.viewport().width():
            yield "is cut off at the side"
        if part.viewport().height() < part.contentsRect().height():
            yield "is cut off below"
        if _scrolls(part) and not may_scroll:
            yield f"has to scroll by {part.verticalScrollBar().maximum()}"


def _scrolls(part):
    return isinstance(part, QScrollArea) and part.verticalScrollBar().maximum() > 0


def _seen(part):
    area = place(part)
    while part := part.parentWidget():
        area &= place(part)
    return area


def _tab_stops(window):
    start, reached = QApplication.focusWidget(), []
    while window.focusNextChild() and QApplication.focusWidget() not in reached:
        reached.append(QApplication.focusWidget())
    if start:
        start.setFocus()
    return reached


def _name(part):
    return f"{type(part).__name__} {(part.accessibleName() or part.property('text') or '')[:30]!r}"
