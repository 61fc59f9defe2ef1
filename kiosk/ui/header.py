"""The strip above most screens: whose desk this is, how many are waiting, and the ways to options and staff."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImageReader, QPixmap, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QWidget

from kiosk.settings import ScreenSettings
from kiosk.ui.language import NAMES
from kiosk.ui.screen import Context
from kiosk.ui.widgets import label, tool


class Header(QWidget):
    def __init__(
        self, settings: ScreenSettings, context: Context, options: Callable[[], None], staff: Callable[[], None]
    ) -> None:
        super().__init__()
        look, self._status = context.look, context.status
        self._brand = settings.name or ("" if settings.logo else "Patchwork Kiosk")
        self._name, self._waiting = label(role="brand", wrap=False), label(role="chip", wrap=False)
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.options = tool(look, "globe", NAMES[context.language], options, worded=not look.upright or look.roomy)
        self.options.setAccessibleName(self.tr("Language and display"))
        self.staff = tool(look, "lock", self.tr("Staff"), staff)
        row = QHBoxLayout(self)
        row.setContentsMargins(look.margin, look.gap, look.margin, 0)
        row.setSpacing(look.gap)
        if settings.logo:
            row.addWidget(_logo(str(settings.logo), QSize(look.width // 5, look.target), look.scale))
        row.addWidget(self._name, 1)
        row.addWidget(self._waiting, 0, Qt.AlignmentFlag.AlignVCenter)
        row.addWidget(self.options)
        row.addWidget(self.staff)
        self.dispose = self._status.follow(self._count)
        self._count()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()

    def _count(self) -> None:
        others = max(self._status.waiting - 1, 0)
        self._waiting.setText(self.tr("{count} more waiting").format(count=others))
        self._waiting.setVisible(others > 0)
        self._fit_name()

    def _fit_name(self) -> None:
        if layout := self.layout():
            layout.activate()
        metrics = self._name.fontMetrics()
        self._name.setText(metrics.elidedText(self._brand, Qt.TextElideMode.ElideRight, self._name.width()))


def _logo(file: str, box: QSize, scale: float) -> QLabel:
    reader = QImageReader(file)
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    reader.setScaledSize(reader.size().scaled(box * scale, Qt.AspectRatioMode.KeepAspectRatio))
    pixmap = QPixmap.fromImageReader(reader)
    pixmap.setDevicePixelRatio(scale)
    logo = QLabel()
    logo.setPixmap(pixmap)
    return logo
