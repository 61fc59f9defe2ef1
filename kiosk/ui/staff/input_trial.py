"""The window of `doctor --live` for a finger or a pen. As a program, it prints where each tap landed."""

import json
import math

from PySide6.QtCore import QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QFont, QInputDevice, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from kiosk.ui.application import application, place

TARGETS = ((0.08, 0.1), (0.92, 0.1), (0.92, 0.9), (0.08, 0.9), (0.5, 0.5))
GIVE_UP_SECONDS = 30
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_TOOLS = {QInputDevice.DeviceType.TouchScreen: "finger", QInputDevice.DeviceType.Stylus: "pen"}


class InputTrial(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.taps: list[tuple[str, float] | None] = [None] * len(TARGETS)
        self._next = 0
        self._give_up = QTimer(self, interval=GIVE_UP_SECONDS * 1000)
        self._give_up.timeout.connect(self.close)
        self._give_up.start()

    @property
    def target(self) -> QPointF:
        across, down = TARGETS[min(self._next, len(TARGETS) - 1)]
        return QPointF(across * self.width(), down * self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.setPen(QPen(Qt.GlobalColor.black, 4))
            painter.setFont(QFont("Inter", 20))
            words = f"Tap the middle of the rings: {min(self._next + 1, len(TARGETS))} of {len(TARGETS)}. Escape stops."
            painter.drawText(QRect(0, 0, self.width(), self.height() * 2 // 3), _CENTRED, words)
            for radius in (2, 16, 32):
                painter.drawEllipse(self.target, radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt makes one of these from a finger or a pen too, and names the real device."""
        miss = event.position() - self.target
        self.taps[self._next] = _TOOLS.get(event.deviceType(), "mouse"), math.hypot(miss.x(), miss.y())
        self._next += 1
        self._give_up.start()
        self.update()
        if self._next == len(TARGETS):
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()


if __name__ == "__main__":
    app, trial = application(), InputTrial()
    app.setQuitOnLastWindowClosed(True)
    place(trial, None)
    trial.setVisible(True)
    app.exec()
    print(json.dumps(trial.taps))
