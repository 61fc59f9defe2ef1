"""What the screens that show the pages share."""

import logging
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from kiosk.api import KioskError
from kiosk.signing.reflow.model import Paragraph
from kiosk.steps.signature.views import Pages
from kiosk.ui.document.highlights import Highlight
from kiosk.ui.document.pieces import for_speech, with_caution
from kiosk.ui.document.screen import DocumentScreen
from kiosk.ui.document.scroller import Scroller
from kiosk.ui.screen import V

_PIXELS_A_POINT = 0.056  # for each pixel of the screen's type; a page's lines then fit beside the question

log = logging.getLogger(__name__)


class PagesScreen(DocumentScreen[V]):
    has_more_to_speak = True
    _pages: Pages
    _waiting: tuple[int | None, object] | None = None

    def watch(self, pages: Pages, *scrollers: Scroller | None) -> None:
        """Notes which pages the person gets to see."""
        self._pages = pages
        self._seen: set[int] = set()
        self._unreadable: set[int] = set()
        self._field_highlights: dict[int, list[Highlight]] = {}
        for scroller in filter(None, scrollers):
            scroller.page_seen.connect(self._note_seen)

    def make_bare_viewer(self, pages: Pages) -> None:
        self.viewer = self.make_viewer(pages.sizes, pages.render)
        self.viewer.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a touch on the page must not end the typing
        self.watch(pages, self.viewer)

    def add_beside_page(self, pages: Pages, panel: QWidget) -> None:
        """The page at one side and a question at the other. Upright, the question is below, within reach."""
        self.make_bare_viewer(pages)
        upright = self.theme.upright
        sides = QBoxLayout(QBoxLayout.Direction.TopToBottom if upright else QBoxLayout.Direction.LeftToRight)
        sides.setSpacing(self.theme.gap if upright else self.theme.margin)
        share = 0 if upright else 40 if self.theme.roomy else 62 if self.theme.large_text else 50  # of the width
        sides.addWidget(self.viewer, 100 - share)
        sides.addWidget(panel, share)
        self.body.addLayout(sides, 1)

    def panel(self, *parts: QWidget) -> tuple[QWidget, QVBoxLayout]:
        widget = QWidget()
        column = QVBoxLayout(widget)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(self.theme.gap if self.theme.roomy else 2)
        for part in parts:
            column.addWidget(part)
        return widget, column

    @property
    def legible_scale(self) -> float:
        return self.theme.em * _PIXELS_A_POINT

    def fields_on(self, page: int) -> Sequence[Highlight]:
        """The key of each is its field and widget."""
        if page not in self._pages.fields:  # a long form may still be being read
            return ()
        if page not in self._field_highlights:
            on_page = self._pages.fields[page]
            self._field_highlights[page] = [Highlight(each[1].box, each, outlined=False) for each in on_page]
        return self._field_highlights[page]

    def answer_once_seen(self, answer: object, page: int | None = None) -> None:
        """Nobody goes on past a page that is still loading. Without `page`, any page will do."""
        self._waiting = page, answer
        if page in self._seen or (page is None and self._seen):
            self._waiting = None
            self.answered.emit(answer)
        else:
            self.show_text(False)  # a page without text is seen only as a page

    def stop_waiting(self) -> None:
        self._waiting = None

    async def text_of(self, page: int) -> Sequence[Paragraph]:
        """Empty if it cannot be read, as when OCR runs out of time. The person is told, and still has the page."""
        if page not in self._unreadable:
            try:
                return await self._pages.paragraphs(page)
            except KioskError:
                log.warning("the text of a page cannot be read, so it shows only as a page")
                self._unreadable.add(page)
        return ()

    async def spoken(self) -> str:
        paragraphs = await self.text_of(self.page_in_view)
        return "\n".join(map(for_speech, with_caution(paragraphs))) or self.tr("This page has no text to read out.")

    @property
    def page_in_view(self) -> int:
        return self.viewer.page

    def _note_seen(self, page: int) -> None:
        self._seen.add(page)
        self._pages.viewed.add(page)
        if self._waiting:
            self.answer_once_seen(self._waiting[1], self._waiting[0])
