"""What the page viewer and the text viewer share: scrolling and zooming by finger, mouse, wheel and keys."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QEventPoint, QInputDevice, QKeyEvent, QMouseEvent, QPainter, QTouchEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from kiosk.ui.document.gestures import Gestures

ZOOM_STEP = 1.35
EDGE = QColor("#C5CCD6")
_THUMB = QColor(40, 50, 70, 130)
_LINE = 60
_TAP_SLIDES = 12  # pixels
# A page counts as seen once it fills this share of the view, or shows this share of itself.
_SEEN_SHARE = 0.25


class Scroller(QWidget):
    page_changed = Signal(int)
    """The index of the page being read, from 0."""
    page_seen = Signal(int)
    """A page has been drawn in view for the first time."""
    failed = Signal(object)
    """The error of a page that cannot be shown."""

    def __init__(self, page_count: int) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.page, self.page_count = 0, page_count
        self._gestures = Gestures(self, self._drag, self._zoom_by)
        self._seen: set[int] = set()
        self._down = False
        self._tap: QPointF | None = None

    def sizeHint(self) -> QSize:
        return QSize(120, 60)

    def show_page(self, page: int) -> None:
        """Past the last page is the document's end."""
        raise NotImplementedError

    def zoom_in(self) -> None:
        raise NotImplementedError

    def zoom_out(self) -> None:
        raise NotImplementedError

    def scroll_down(self) -> None:
        self._step(0, -self._screenful)

    def scroll_up(self) -> None:
        self._step(0, self._screenful)

    def next_page(self) -> None:
        self.show_page(self.page + 1)

    def previous_page(self) -> None:
        self.show_page(max(self.page - 1, 0))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QTouchEvent) or event.deviceType() == QInputDevice.DeviceType.TouchPad:
            return super().event(event)
        down = [point for point in event.points() if point.state() != QEventPoint.State.Released]
        if event.type() == QEvent.Type.TouchCancel:
            self._tap = None
        self._hold({point.id(): point.position() for point in down}, event.timestamp())
        self.update()
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        down = Qt.MouseButton.LeftButton in event.buttons()
        self._hold({-1: event.position()} if down else {}, event.timestamp())

    mouseMoveEvent = mouseReleaseEvent = mouseDoubleClickEvent = mousePressEvent

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._gestures.stop()
        notches = QPointF(event.angleDelta()) / 120
        if Qt.KeyboardModifier.ControlModifier in event.modifiers():
            self._zoom_by(ZOOM_STEP ** notches.y(), event.position())
        else:
            self._drag(notches * 2 * _LINE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves: dict[int, tuple[float, float]] = {
            Qt.Key.Key_Up: (0, _LINE),
            Qt.Key.Key_Down: (0, -_LINE),
            Qt.Key.Key_Left: (_LINE, 0),
            Qt.Key.Key_Right: (-_LINE, 0),
            Qt.Key.Key_PageUp: (0, self._screenful),
            Qt.Key.Key_PageDown: (0, -self._screenful),
        }
        if move := moves.get(event.key()):
            self._step(*move)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.show_page(0 if event.key() == Qt.Key.Key_Home else self.page_count)
        else:
            event.ignore()

    @property
    def _screenful(self) -> float:
        """Less than the view, so that a line that its edge cuts shows whole after the move."""
        return self.height() * 0.8

    def _step(self, x: float, y: float) -> None:
        self._gestures.stop()
        self._drag(QPointF(x, y))

    def _drag(self, by: QPointF) -> None:
        raise NotImplementedError

    def _zoom_by(self, factor: float, about: QPointF) -> None:
        raise NotImplementedError

    def _tap_at(self, at: QPointF) -> None:
        pass

    def _hold(self, points: dict[int, QPointF], milliseconds: int) -> None:
        if not (self._down or self._gestures.gliding):  # a touch that stops a glide is no tap
            self._tap = next(iter(points.values()), None)
        for point in points.values():
            if self._tap is not None and (point - self._tap).manhattanLength() > _TAP_SLIDES:
                self._tap = None
        self._down = bool(points)
        self._gestures.hold(points, milliseconds)
        if not points and (tap := self._tap) is not None:
            self._tap = None
            self._tap_at(tap)

    def _turn_to(self, page: int) -> None:
        if page != self.page:
            self.page = page
            self.page_changed.emit(page)

    def _paint_thumb(self, painter: QPainter, above: float, below: float) -> None:
        """`above` and `below` are the shares of the document that are out of view."""
        if above + below > 0:
            track = self.height() - 12
            length = max(track * (1 - above - below), 36)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_THUMB)
            top = 6 + (track - length) * above / (above + below)
            painter.drawRoundedRect(QRectF(self.width() - 10, top, 6, length), 3, 3)

    def _paint_frame(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(EDGE)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _note_drawn(self, page: int, top: float, bottom: float) -> None:
        shown = min(bottom, self.height()) - max(top, 0)
        if page not in self._seen and shown >= _SEEN_SHARE * min(self.height(), bottom - top):
            self._seen.add(page)
            self.page_seen.emit(page)
