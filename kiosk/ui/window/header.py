"""The strip above a step: whose step it is, how many are waiting, and the ways to options, help and staff."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from kiosk.api import Subject
from kiosk.settings import ScreenSettings
from kiosk.ui.screen import Context, Screen
from kiosk.ui.widgets.controls import Flow, button, tool
from kiosk.ui.widgets.text import ElidedLabel, label


class Header(QWidget):
    """`controls` goes to the screen below if that is upright, to be within reach, or if it replaces the header."""

    def __init__(self, settings: ScreenSettings, context: Context) -> None:
        super().__init__()
        self._theme = theme = context.theme
        self._status = context.status
        logo = _logo(settings.logo, theme.width // 5, theme.target, theme.scale) if settings.logo else QImage()
        self._logo = QLabel(pixmap=QPixmap.fromImage(logo))
        self._desk_name = settings.name or ("Patchwork Kiosk" if logo.isNull() else "")
        self._has_logo = not logo.isNull()
        self._title, self._subtitle = ElidedLabel("brand"), ElidedLabel("muted")
        self._waiting = label(role="chip", wrap=False)
        self._has_room = theme.width >= 44 * theme.em or (theme.upright and theme.roomy)
        self.options = self._control("globe", self.tr("Text and language"))
        self.help = self._control("help", self.tr("Help"))
        self.staff = self._control("lock", self.tr("Staff"))
        self.controls = QWidget(self)
        self._holder: Screen[Any] | None = None
        controls = Flow(theme.gap) if theme.upright else QHBoxLayout()
        self.controls.setLayout(controls)
        controls.setContentsMargins(0, 0, 0, 0)
        controls.setSpacing(theme.gap)
        for control in (self.options, self.help, self.staff):
            controls.addWidget(control)
        titles = QVBoxLayout()
        titles.setSpacing(0)
        titles.addWidget(self._title)
        titles.addWidget(self._subtitle)
        self._row = row = QHBoxLayout(self)
        row.setContentsMargins(theme.margin, theme.gap, theme.margin, 0)
        row.setSpacing(theme.gap)
        row.addWidget(self._logo)
        row.addLayout(titles, 1)
        row.addWidget(self._waiting, 0, Qt.AlignmentFlag.AlignVCenter)
        self._unfollow = self._status.follow(self._count)
        self._count()

    def show_above(self, screen: Screen[Any] | None) -> None:
        """With None, it hides."""
        holder = screen if screen and (self._theme.upright or screen.replaces_header) else None
        if holder and self._holder is not holder:
            holder.hold_header_controls(self.controls)
        elif not holder and self._row.indexOf(self.controls) < 0:
            self._row.addWidget(self.controls)
        self._holder = holder
        self.setVisible(bool(screen and not screen.replaces_header))
        self.controls.setVisible(bool(screen))

    def name(self, subject: Subject | None) -> None:
        """The person and the document, or else the desk."""
        lines = [line for line in (subject.person, subject.document) if line] if subject else []
        title, subtitle = (*(lines or [self._desk_name]), "")[:2]
        self._title.show_text(title)
        self._subtitle.show_text(subtitle)
        self._subtitle.setVisible(bool(subtitle))
        self._logo.setVisible(self._has_logo and (self._theme.roomy or not lines))

    def dispose(self) -> None:
        self._unfollow()
        for widget in (self.controls, self):
            widget.hide()
            widget.deleteLater()

    def _control(self, icon: str, text: str) -> QPushButton:
        if self._theme.roomy or icon == "globe":  # it must be found by someone who cannot read this language
            return tool(self._theme, icon, text, lambda: None, worded=True)
        return button(text, lambda: None)

    def _count(self) -> None:
        others = max(self._status.waiting - 1, 0)
        self._waiting.setText(self.tr("{count} more waiting").format(count=others))
        self._waiting.setVisible(others > 0 and self._has_room)


@lru_cache(maxsize=8)
def _logo(file: Path, width: int, height: int, scale: float) -> QImage:
    """Null if it cannot be read."""
    reader = QImageReader(str(file))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    reader.setScaledSize(reader.size().scaled(QSize(width, height) * scale, Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    image.setDevicePixelRatio(scale)
    return image
