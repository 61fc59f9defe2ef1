"""A small picture of one box on a page, with the print around it."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from kiosk.signing.geometry import Box
from kiosk.ui.document import highlights
from kiosk.ui.document.highlights import Highlight
from kiosk.ui.document.pictures import PagePictures, Render
from kiosk.ui.theme import Theme

_LABEL_ROOM = 130  # points at each side of the box
_LINES_ROOM, _LABEL_BELOW = 64, 20  # points above and below it together, and below it
_SMALLEST_LEGIBLE, _LARGEST = 1.0, 2.2  # pixels a point


class Excerpt(QWidget):
    failed = Signal(object)

    def __init__(
        self, theme: Theme, render: Render, page: int, size: tuple[float, float], box: Box, outlined: bool = True
    ) -> None:
        super().__init__()
        self._theme, self._page, self._size, self._box, self._outlined = theme, page, size, box, outlined
        self._pictures = PagePictures(render, self.update, self.failed.emit)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def release(self) -> None:
        self._pictures.release()

    def page_rect(self) -> QRectF:
        (width, height), box = self._size, self._box
        whole_lines_fit = self.width() >= width * _SMALLEST_LEGIBLE
        # Without an outline it is not for reading, so it may be small but must not cut a label.
        across = width if whole_lines_fit or not self._outlined else min(box.width + 2 * _LABEL_ROOM, width)
        by_height = max(self.height() / (box.height + _LINES_ROOM), _SMALLEST_LEGIBLE)
        scale = min(self.width() / across, by_height, self.height() / (box.height + 2 * _LABEL_BELOW), _LARGEST)
        # Below the box there may be its label. The words being agreed to are above it, and get the rest.
        spare = self.height() - box.height * scale
        above = spare - min(max(_LABEL_BELOW * scale, spare / 4), spare / 2)
        left = _inside(self.width() / 2 - box.middle[0] * scale, self.width() - width * scale)
        top = _inside(above - box.top * scale, self.height() - height * scale)
        return QRectF(round(left), round(top), max(round(width * scale), 1), height * scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        page, theme = self.page_rect(), self._theme
        self._pictures.want([self._page], round(page.width() * self.devicePixelRatioF()))
        frame = QPainterPath()
        frame.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.em * 0.6, theme.em * 0.6)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillPath(frame, Qt.GlobalColor.white)
            painter.setClipPath(frame)
            if (image := self._pictures.image(self._page)) is None:
                words = self.tr("Loading page {page}…").format(page=self._page + 1)
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, words)
            else:
                painter.drawImage(page, image)
                if self._outlined:
                    area = highlights.on_screen(self._box, page, self._size[0])
                    highlights.paint(painter, Highlight(self._box), area, theme.colour("accent"))
            painter.setClipping(False)
            painter.strokePath(frame, QPen(theme.colour("edge"), 2))


def _inside(offset: float, spare: float) -> float:
    """Keeps the page over the whole picture, or in its middle if it is the smaller."""
    return spare / 2 if spare > 0 else min(max(offset, spare), 0)
