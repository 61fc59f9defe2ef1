"""Thumbnails, as large as fit. Only those in view are read, on a thread, so a thousand cost no more than ten."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, QSizeF, QStringListModel, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPaintEvent, QPen, QResizeEvent, QTransform
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from kiosk.pages.model import Page
from kiosk.ui.theme import Theme
from kiosk.ui.widgets.swipe import Swipe

CACHED = 64
THUMBNAIL_PIXELS = 640
UPRIGHT_SHAPE, CARD_SHAPE = 0.72, 1.6  # width over height
_SCROLL_BAR_PIXELS = 12
_LOADING_GREY = "#dfe3e6"


@dataclass(frozen=True)
class Tile:
    source: Page | Path
    caption: str = ""
    turns: int = 0
    dimmed: bool = False
    flagged: bool = False
    starts_a_document: bool = False

    @property
    def key(self) -> tuple[Path, int]:
        return self.source.folder if isinstance(self.source, Page) else self.source, self.turns

    def file(self, pixels: int = 0) -> Path:
        if isinstance(self.source, Page):
            return self.source.preview if pixels > THUMBNAIL_PIXELS else self.source.thumbnail
        return self.source


def read_picture(tile: Tile, box: QSize) -> QImage:
    reader = QImageReader(str(tile.file(max(box.width(), box.height()))))
    upright_box = box.transposed() if tile.turns % 2 else box
    reader.setScaledSize(reader.size().scaled(upright_box, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read().transformed(QTransform().rotate(90 * tile.turns))


class PageGrid(QListView):
    def __init__(self, theme: Theme, selectable: bool) -> None:
        super().__init__()
        self._theme, self._selectable = theme, selectable
        self._tiles: Sequence[Tile] = ()
        self._pictures: dict[tuple[Path, int], tuple[QSize, QImage]] = {}
        self._wanted: dict[tuple[Path, int], tuple[Tile, QSize]] = {}
        self._loading: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._shape: float | None = None
        self._caption_height = round(1.7 * theme.em) if selectable else theme.gap
        self.cell = QSize(1, 1)
        self._captions = QStringListModel(self)
        self.setModel(self._captions)
        self.setItemDelegate(_TileDelegate(self))
        self.setAccessibleName(self.tr("Scanned pages"))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        Swipe(self)

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        self._tiles = tiles
        if tiles and self._shape is None:
            size = QImageReader(str(tiles[0].file())).size()
            self._shape = min(max(size.width() / max(size.height(), 1), UPRIGHT_SHAPE), CARD_SHAPE)
        self._captions.setStringList([tile.caption for tile in tiles])
        self._fit_cells()

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self._captions.index(row))

    def release(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._wanted.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_cells()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if event.rect().contains(self.viewport().rect()):
            self._wanted.clear()  # what is still in view asks again, in order
        super().paintEvent(event)

    def paint_tile(self, painter: QPainter, cell: QRect, row: int) -> None:
        theme, tile, gap = self._theme, self._tiles[row], self._theme.gap
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if self._selectable and row == self.currentIndex().row():
            painter.setPen(QPen(theme.colour("accent"), 3))
            painter.setBrush(theme.colour("tint"))
            painter.drawRoundedRect(cell.adjusted(2, 2, -2, -2), gap, gap)
        room = cell.adjusted(gap, gap, -gap, -self._caption_height)
        picture, place = self._picture(tile, room.size() * theme.scale), QRectF(room)
        shape = picture.size().toSizeF() if picture else QSizeF(self._shape or UPRIGHT_SHAPE, 1)
        place.setSize(shape.scaled(place.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(QRectF(room).center())
        self._paint_page(painter, place, picture, tile)
        painter.setPen(theme.colour("alert" if tile.flagged else "muted" if tile.dimmed else "ink"))
        caption = QRect(cell.left(), room.bottom(), cell.width(), cell.bottom() - room.bottom())
        painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, tile.caption)

    def _paint_page(self, painter: QPainter, place: QRectF, picture: QImage | None, tile: Tile) -> None:
        theme = self._theme
        painter.setOpacity(0.35 if tile.dimmed else 1)
        if picture:
            painter.drawImage(place, picture)
        else:  # grey, as white would look like a blank page
            painter.fillRect(place, QColor(_LOADING_GREY))
        painter.setPen(QPen(theme.colour("alert"), 3) if tile.flagged else QPen(theme.colour("faint")))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(place)
        painter.setOpacity(1)
        if tile.starts_a_document:
            painter.fillRect(QRectF(place.left(), place.top(), place.width(), theme.gap), theme.colour("accent"))
        if tile.flagged:
            flag = QRectF(place.right() - 1.5 * theme.em, place.top(), 1.5 * theme.em, 1.5 * theme.em)
            painter.fillRect(flag, theme.colour("alert"))
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, "!")

    def _fit_cells(self) -> None:
        """The largest cells with which all tiles show. When that would be too small to check, the grid scrolls."""
        theme, count, shape = self._theme, max(len(self._tiles), 1), self._shape or UPRIGHT_SHAPE
        width, height = max(self.width() - _SCROLL_BAR_PIXELS, 1), self.height()
        rim = self._caption_height + theme.gap

        def picture_height(columns: int, rows: int) -> float:
            return min((width / columns - 2 * theme.gap) / shape, height / rows - rim)

        longest = max((tile.caption for tile in self._tiles), key=len, default="")
        narrowest = max(self.fontMetrics().horizontalAdvance(longest) + 2 * theme.gap, theme.em * 6)
        most = max(width // narrowest, 1)
        columns = max(range(1, most + 1), key=lambda columns: picture_height(columns, math.ceil(count / columns)))
        tallest = picture_height(columns, math.ceil(count / columns))
        if tallest < picture_height(most, 1) and tallest < narrowest / shape * 0.6:
            columns, tallest = most, picture_height(most, 1)
        cell = QSize(min(width // columns, max(round(tallest * shape) + 4 * theme.gap, narrowest)), int(tallest + rim))
        unused = (width - min(columns, count) * cell.width()) // 2
        if self.viewportMargins().left() != unused:
            self.setViewportMargins(unused, 0, unused, 0)
        if cell != self.cell:
            self.cell = cell
            self.scheduleDelayedItemsLayout()

    def _picture(self, tile: Tile, box: QSize) -> QImage | None:
        """What there is now. One of the right size is asked for."""
        size, picture = self._pictures.get(tile.key, (None, None))
        if size != box:
            self._wanted[tile.key] = tile, box
            if not self._loading or self._loading.done():
                self._loading = self._loop.create_task(self._load())
        return picture

    async def _load(self) -> None:
        while self._wanted:
            key, (tile, box) = next(iter(self._wanted.items()))
            self._pictures[key] = box, await asyncio.to_thread(read_picture, tile, box)
            self._wanted.pop(key, None)
            if len(self._pictures) > CACHED:
                del self._pictures[next(iter(self._pictures))]
            self.viewport().update()


class _TileDelegate(QStyledItemDelegate):
    def __init__(self, grid: PageGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._grid.cell

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.save()
        self._grid.paint_tile(painter, option.rect, index.row())
        painter.restore()
