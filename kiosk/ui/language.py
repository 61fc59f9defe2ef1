"""The screen's language. Translations are Qt Linguist files in resources/translations."""

import re

from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from kiosk.files import RESOURCES

NAMES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch", "ar": "العربية"}


def recognise(wish: str | None) -> str | None:
    """From "de", "de-AT", "German" or "Deutsch"."""
    word = re.split(r"[-_ (]", (wish or "").casefold())[0]
    for code, name in NAMES.items():
        if word in (code, name.casefold(), QLocale.languageToString(QLocale(code).language()).casefold()):
            return code
    return None


class Voice:
    def __init__(self) -> None:
        self._translator = QTranslator()
        self._language: str | None = None

    def speak(self, language: str) -> None:
        if language != self._language:
            self._language = language
            QApplication.removeTranslator(self._translator)
            self._translator.load(str(RESOURCES / "translations" / f"{language}.qm"))
            QApplication.installTranslator(self._translator)
            QApplication.setLayoutDirection(QLocale(language).textDirection())
