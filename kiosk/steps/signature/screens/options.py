"""A list to pick from: a field's choices, or the places to sign."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListView, QListWidget, QListWidgetItem, QSizePolicy

from kiosk.ui.theme import Theme
from kiosk.ui.widgets.swipe import Swipe
from kiosk.ui.widgets.text import fitting, isolated

_DIGITS = 9
_LONGEST = 300
_TYPING_SECONDS = 1.0


class OptionList(QListWidget):
    picked_changed = Signal()
    typed = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._icons = {False: _icon(theme, "unpicked", "picked"), True: _icon(theme, "unticked", "ticked")}
        self._row_height = theme.target + theme.em // 2
        self._most_rows = 3 if not theme.roomy else 4 if theme.upright else 6  # upright, it stays within reach
        self._labels: Sequence[str] = ()
        self._several = False
        self._typing, self._typed_at = "", 0.0
        self.setIconSize(theme.icon_size)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(30)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self.picked_changed)
        Swipe(self)

    def offer(self, labels: Sequence[str], picked: Collection[int], several: bool, numbered: int = _DIGITS) -> None:
        """The first `numbered` options show their number."""
        self.blockSignals(True)
        self.clear()
        self._labels, self._several, self._typing = labels, several, ""
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.MultiSelection if several else modes.SingleSelection)
        for row, text in enumerate(labels):
            shown = isolated(fitting(text, _LONGEST))
            QListWidgetItem(self._icons[several], f"{row + 1}  {shown}" if row < numbered else shown, self)
        for row in picked:
            self.pick(row)
        self.blockSignals(False)
        self.updateGeometry()

    @property
    def picked(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    @property
    def picks(self) -> list[Callable[[], object]]:
        """What the digits do."""
        return [partial(self.pick, row) for row in range(min(self.count(), _DIGITS))]

    def pick(self, row: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.setCurrentRow(row, flags.Select if self._several else flags.ClearAndSelect)

    def toggle(self, row: int) -> None:
        self.setCurrentRow(row, QItemSelectionModel.SelectionFlag.Toggle)

    def pick_by_typing(self, letters: str) -> None:
        """Goes to the first option that starts with what has just been typed."""
        now = time.monotonic()
        self._typing = (self._typing if now - self._typed_at < _TYPING_SECONDS else "") + letters.casefold()
        self._typed_at = now
        rows = (row for row, text in enumerate(self._labels) if text.casefold().startswith(self._typing))
        if (row := next(rows, None)) is None:
            return
        if self._several:  # Space ticks it
            self.setCurrentRow(row, QItemSelectionModel.SelectionFlag.NoUpdate)
        else:
            self.pick(row)

    def spoken(self) -> str:
        lines = [f"{number}. {text}" for number, text in enumerate(self._labels, 1)]
        for row in self.picked:
            lines[row] += ", " + self.tr("selected")
        return "\n".join(lines)

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.updateGeometry()  # long options wrap, so its height follows its width

    def sizeHint(self) -> QSize:
        rows = range(min(self.count(), self._most_rows))
        heights = (max(self.visualItemRect(self.item(row)).height(), self._row_height) for row in rows)
        return QSize(0, sum(heights) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._row_height)


def _icon(theme: Theme, plain: str, chosen: str) -> QIcon:
    """White where it is chosen, as its row is then in the accent colour."""
    icon = QIcon(theme.icon(plain))
    white = QPixmap(theme.icon(chosen).pixmap(theme.icon_size, theme.scale))
    with QPainter(white) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(white.rect(), Qt.GlobalColor.white)
    icon.addPixmap(white, QIcon.Mode.Selected)
    return icon
