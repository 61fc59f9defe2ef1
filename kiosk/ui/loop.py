"""Qt's application object and the asyncio loop that runs on it."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import qasync
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from kiosk.files import RESOURCES
from kiosk.outcomes import KioskError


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


def new_loop() -> asyncio.AbstractEventLoop:
    loop: asyncio.AbstractEventLoop = qasync.QEventLoop(application())
    loop.set_default_executor(ThreadPoolExecutor(8))
    return loop
