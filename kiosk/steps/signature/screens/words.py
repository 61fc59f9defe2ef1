"""Text from a document, such as a field's or a place's label, which may be of any length."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from kiosk.api import Phrase
from kiosk.signing.places.model import Place
from kiosk.ui.language import translated
from kiosk.ui.theme import Theme
from kiosk.ui.widgets.controls import Scrolling
from kiosk.ui.widgets.text import fitting, isolated

_LONGEST_LABEL = 120


class Words(Scrolling):
    """As high as its text, and scrolls only where the rest of the screen leaves less room."""

    def __init__(self, content: QWidget, name: str, theme: Theme) -> None:
        super().__init__(content, name)
        self._least = round(theme.em * (4.7 if theme.roomy else 2.9))  # three lines, or two
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(0, min(self._content.heightForWidth(self.viewport().width()), self.window().height() // 3))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), self._least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()


def name_of(place: Place) -> str:
    page = translated(Phrase("Page {page}", values={"page": place.page + 1}))
    printed = (isolated(fitting(text, _LONGEST_LABEL)) for text in (place.context, place.label) if text)
    return " · ".join([*printed, page.replace(" ", "\N{NO-BREAK SPACE}")])
