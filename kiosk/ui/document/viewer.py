"""A document as one long scroll of pages."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent

from kiosk.signing.geometry import Box
from kiosk.ui.document import highlights
from kiosk.ui.document.highlights import Highlight
from kiosk.ui.document.pictures import PagePictures, Render, printed_span
from kiosk.ui.document.scroller import EDGE, ZOOM_STEP, Scroller

_GAP = 0.02  # round each page, in page widths
_WIDEST_AT_FIRST = 1100
_LEAST_ZOOM, _MOST_ZOOM = 0.4, 4.0
_LEAST_STEP = 0.03
_FINGER_REACH = 20  # pixels
_WHOLE_LINES = 0.8  # the share of a page's width that lies between ordinary margins
_LABEL_ROOM = 140  # points beside a revealed box, where its label is printed
_DESK = QColor("#E4E8EE")


class DocumentViewer(Scroller):
    """Every page is shown equally wide, and positions in the scroll are measured in that width."""

    tapped = Signal(object)
    """The key of a highlight."""

    def __init__(self, sizes: Sequence[tuple[float, float]], render: Render, accent: QColor) -> None:
        super().__init__(len(sizes))
        self._sizes, self._accent = sizes, accent
        self._tops = list(accumulate((height / width + _GAP for width, height in sizes), initial=_GAP))
        self._pictures = PagePictures(render, self.update, self.failed.emit)
        self._highlights: Callable[[int], Sequence[Highlight]] = lambda page: ()
        self._revealed: tuple[int, Box, float] | None = None
        self._corner = QPointF()
        """The position in the scroll that is at the widget's top left."""
        self.zoom = 1.0

    @property
    def position(self) -> tuple[float, float, float, int]:
        return self._corner.x(), self._corner.y(), self.zoom, self.page

    def restore(self, position: tuple[float, float, float, int]) -> None:
        x, y, self.zoom, page = position
        self._corner = QPointF(x, y)  # kept within bounds once the layout has given the viewer its size
        self._turn_to(page)

    def highlight(self, on_page: Callable[[int], Sequence[Highlight]]) -> None:
        self._highlights = on_page
        self.update()

    def redraw(self, page: int) -> None:
        """The page's content has changed. Its old picture stays until the new one is here."""
        self._pictures.outdate(page)
        self.update()

    def reveal(self, page: int, box: Box, pixels_a_point: float = 0) -> None:
        """Bring a box to the middle, zoomed to at least this scale."""
        self._gestures.stop()
        width = self._sizes[page][0]
        self.zoom = min(max(self.zoom * pixels_a_point * width / self._scale, 1), _MOST_ZOOM)
        seen = QPointF(self.width(), self.height()) / self._scale
        # Where not all fits, the box's start matters most, then its end, then whole lines or else its label.
        wanted = (1 - seen.x()) / 2 if seen.x() > _WHOLE_LINES else max((box.left - _LABEL_ROOM) / width, 2 * _GAP)
        left = min(max(box.right / width + _GAP - seen.x(), wanted), box.left / width - _GAP)
        top = min(box.middle[1] / width - seen.y() * 0.55, box.top / width - seen.y() * 0.25)
        self._move_to(QPointF(left, self._tops[page] + top), page)
        self._revealed = page, box, pixels_a_point  # it may be asked for before the layout has sized the viewer

    def show_page(self, page: int) -> None:
        self._gestures.stop()
        self._move_to(QPointF(self._corner.x(), self._tops[page] - _GAP), min(page, self.page_count - 1))

    def zoom_in(self) -> None:
        self._step_zoom(ZOOM_STEP)

    def zoom_out(self) -> None:
        self._step_zoom(1 / ZOOM_STEP)

    def release(self) -> None:
        self._gestures.stop()
        self._pictures.release()
        self.update()

    def page_rect(self, page: int) -> QRectF:
        corner = (QPointF(0, self._tops[page]) - self._corner) * self._scale
        width, height = self._sizes[page]
        return QRectF(corner.x(), corner.y(), self._scale, self._scale * height / width)

    def box_rect(self, page: int, box: Box) -> QRectF:
        return highlights.on_screen(box, self.page_rect(page), self._sizes[page][0])

    def shows(self, page: int, box: Box) -> bool:
        return QRectF(self.rect()).contains(self.box_rect(page, box))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._revealed:
            self.reveal(*self._revealed)
        else:
            self._move_to(self._corner, self.page)

    def paintEvent(self, event: QPaintEvent) -> None:
        pages = range(self._page_at(0), self._page_at(self.height()) + 1)
        if not self._gestures.pinching:
            width = round(self._scale * self.devicePixelRatioF())
            self._pictures.want(sorted(pages, key=lambda page: abs(page - self.page)), width)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), _DESK)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not self._gestures.pinching)
            for page in pages:
                self._paint_page(painter, page)
            above, seen = self._corner.y() / self._tops[-1], self.height() / self._scale / self._tops[-1]
            self._paint_thumb(painter, above, 1 - seen - above)
            self._paint_frame(painter)

    def _paint_page(self, painter: QPainter, page: int) -> None:
        # On whole device pixels, so that the picture is copied and its text stays sharp.
        exact, ratio, image = self.page_rect(page), self.devicePixelRatioF(), self._pictures.image(page)
        left, top, width, height = (
            round(each * ratio) for each in (exact.x(), exact.y(), exact.width(), exact.height())
        )
        if image is not None and image.width() == width:
            height = image.height()
        rect = QRectF(left / ratio, top / ratio, width / ratio, height / ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(rect.adjusted(-1, -1, 1, 2), EDGE)
        if image is None:
            painter.fillRect(rect, _DESK.lighter(104))
            painter.setPen(self.palette().windowText().color())
            words = self.tr("Loading page {page}…").format(page=page + 1)
            painter.drawText(rect & QRectF(self.rect()), Qt.AlignmentFlag.AlignCenter, words)
            return
        painter.drawImage(rect, image)
        self._note_drawn(page, rect.top(), rect.bottom())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        points = self._sizes[page][0] / rect.width()
        first, last = -rect.top() * points, (self.height() - rect.top()) * points
        for highlight in self._highlights(page):
            if highlight.box.top < last and highlight.box.bottom > first:
                area = highlights.on_screen(highlight.box, rect, self._sizes[page][0])
                highlights.paint(painter, highlight, area, self._accent)

    @property
    def _scale(self) -> float:
        """A page's width in logical pixels."""
        return max(min(self.width() / (1 + 2 * _GAP), _WIDEST_AT_FIRST), 1) * self.zoom

    def _page_at(self, y: float) -> int:
        index = bisect_right(self._tops, self._corner.y() + y / self._scale) - 1
        return max(min(index, self.page_count - 1), 0)

    def _tap_at(self, at: QPointF) -> None:
        page = self._page_at(at.y())
        points = self._sizes[page][0] / self._scale
        on_page = (at - self.page_rect(page).topLeft()) * points
        found = highlights.nearest(self._highlights(page), on_page.x(), on_page.y(), _FINGER_REACH * points)
        if found and self._pictures.image(page) is not None:
            self.tapped.emit(found.key)

    def _drag(self, by: QPointF) -> None:
        self._move_to(self._corner - by / self._scale)

    def _step_zoom(self, factor: float) -> None:
        """Stops where the print just fills the view, and beyond that keeps the start of its lines in view."""
        image = self._pictures.image(self.page)
        left, right = (0.0, 1.0) if image is None else printed_span(image)
        left, right = left - _GAP, right + _GAP
        to_fill = self.width() / (right - left) / self._scale
        if min(factor, 1) < to_fill < max(factor, 1) and abs(to_fill - 1) > _LEAST_STEP:
            factor = to_fill
        self._zoom_by(factor, QPointF(0, 0))
        spare = self.width() / self._scale - (right - left)
        start = left - (spare / 2 if spare > 0 else spare if self.isRightToLeft() else 0)
        self._move_to(QPointF(start, self._corner.y()), self.page)

    def _zoom_by(self, factor: float, about: QPointF) -> None:
        fixed = self._corner + about / self._scale
        self.zoom = min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM)
        self._move_to(fixed - about / self._scale)

    def _move_to(self, corner: QPointF, page: int | None = None) -> None:
        spare_x = 1 + 2 * _GAP - self.width() / self._scale
        spare_y = self._tops[-1] - self.height() / self._scale
        self._corner = QPointF(_within(corner.x() + _GAP, spare_x) - _GAP, _within(corner.y(), spare_y))
        self._revealed = None
        if page is None:
            # The reading line slides down the view, so that the first and the last page each get their turn.
            page = self._page_at(self.height() * self._corner.y() / spare_y) if spare_y > 0 else self.page
        self._turn_to(page)
        self.update()


def _within(offset: float, spare: float) -> float:
    """What is smaller than the view is centred in it."""
    return spare / 2 if spare < 0 else min(max(offset, 0), spare)
