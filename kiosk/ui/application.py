"""Qt's application object, and where its windows go."""

import os

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QWidget

from kiosk.files import RESOURCES
from kiosk.outcomes import KioskError

Size = tuple[int, int]
WINDOWED = (1280, 800)


def has_display() -> bool:
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))


def application() -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if not has_display():
        raise KioskError("There is no display. Start this from a desktop, or run `sudo patchwork-kiosk session on`.")
    app = QApplication(["patchwork-kiosk"])
    app.setDesktopFileName("patchwork-kiosk")
    app.setStyle("Fusion")
    app.setQuitOnLastWindowClosed(False)
    for font in (RESOURCES / "fonts").glob("*.[ot]tf"):
        QFontDatabase.addApplicationFont(str(font))
    return app


def place(window: QWidget, size: Size | None) -> None:
    """Full screen, unless a size is given. A display that is too small for that size is filled."""
    window.setWindowTitle("Patchwork Kiosk")
    if size:
        window.resize(*size)
        room = window.screen().availableSize()
        if QApplication.platformName() != "offscreen" and window.size().boundedTo(room) != window.size():
            window.resize(window.size().boundedTo(room))
            window.setWindowState(Qt.WindowState.WindowMaximized)  # which leaves room for the title bar
    else:
        window.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        window.setGeometry(window.screen().geometry())
        window.setWindowState(Qt.WindowState.WindowFullScreen)
