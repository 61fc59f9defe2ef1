"""A screen whose body is a PDF, with its zoom and paging tools."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QPushButton

from kiosk.signing.model import Document
from kiosk.ui.document.pictures import Render
from kiosk.ui.document.scroller import Scroller
from kiosk.ui.document.text_viewer import PageText, TextViewer
from kiosk.ui.document.viewer import DocumentViewer
from kiosk.ui.screen import Screen, V
from kiosk.ui.widgets.controls import button, tool
from kiosk.ui.widgets.text import ElidedLabel


class ReadingPosition(NamedTuple):
    on_page: tuple[float, float, float, int]
    in_text: tuple[int, int, float, int] | None
    """None unless the text was showing."""


class DocumentScreen(Screen[V]):
    text_viewer: TextViewer | None = None

    def add_viewer(self, document: Document, render: Render) -> DocumentViewer:
        return self.add_reader(document.pages, render)

    def add_reader(
        self, sizes: Sequence[tuple[float, float]], render: Render, text: PageText | None = None
    ) -> DocumentViewer:
        """With `text`, the person can also read the document reflowed in large type."""
        self.viewer = self.make_viewer(sizes, render)
        self.showing: Scroller = self.viewer
        self.first_focus = self.viewer
        self._page_number = ElidedLabel("brand")
        tools = [
            self._tool("zoom_out", self.tr("Smaller"), lambda: self.showing.zoom_out()),
            self._tool("zoom_in", self.tr("Larger"), lambda: self.showing.zoom_in()),
        ]
        if text:
            self.text_viewer = TextViewer(len(sizes), text, self.theme)
            self._adopt(self.text_viewer, self.tr("The document’s text"))
            self._to_text = self._tool("large_text", self.tr("Big text"), lambda: self.show_text(True))
            self._to_page = self._tool("page", self.tr("Page view"), lambda: self.show_text(False))
            tools += [self._to_text, self._to_page]
        self.tools(self._page_number, *tools, *self._moving_tools())
        for scroller in filter(None, (self.viewer, self.text_viewer)):
            scroller.page_changed.connect(self._show_page_number)
            self.body.addWidget(scroller, 1)
        self.show_text(False)
        self._show_page_number()
        return self.viewer

    def make_viewer(self, sizes: Sequence[tuple[float, float]], render: Render) -> DocumentViewer:
        """Without tools, and in no layout."""
        viewer = DocumentViewer(sizes, render, self.theme.colour("accent"))
        self._adopt(viewer, self.tr("The document"))
        return viewer

    def show_text(self, wanted: bool) -> None:
        if not self.text_viewer:
            return
        before, had_focus = self.showing, self._to_text.hasFocus() or self._to_page.hasFocus()
        self.first_focus = self.showing = self.text_viewer if wanted else self.viewer
        self.viewer.setHidden(wanted)
        self._to_text.setHidden(wanted)
        self.text_viewer.setHidden(not wanted)
        self._to_page.setHidden(not wanted)
        if self.showing.page != before.page:
            self.showing.show_page(before.page)
        if self.isVisible():
            ((self._to_page if wanted else self._to_text) if had_focus else self.showing).setFocus()

    @property
    def reading_position(self) -> ReadingPosition:
        text = self.text_viewer
        return ReadingPosition(self.viewer.position, text.position if text and text is self.showing else None)

    def restore(self, position: ReadingPosition) -> None:
        self.viewer.restore(position.on_page)
        self.show_text(position.in_text is not None)
        if self.text_viewer and position.in_text:
            self.text_viewer.restore(position.in_text)

    def _adopt(self, scroller: DocumentViewer | TextViewer, name: str) -> None:
        scroller.setAccessibleName(name)
        scroller.setMinimumHeight(self.theme.target)
        scroller.failed.connect(self.answered)  # nobody may sign what cannot be shown
        self.when_disposed(scroller.release)

    def _moving_tools(self) -> tuple[QPushButton, QPushButton]:
        """They skip nothing: a reader moves by what the view holds, and a listener by the page that was read out."""
        if not self.context.listening:
            up = self._tool("up", self.tr("Up"), lambda: self.showing.scroll_up())
            return up, self._tool("down", self.tr("Down"), lambda: self.showing.scroll_down())
        up = self._tool("up", self.tr("Up"), lambda: self.showing.previous_page())
        down = self._tool("down", self.tr("Down"), lambda: self.showing.next_page())
        up.setAccessibleName(self.tr("Previous page"))
        down.setAccessibleName(self.tr("Next page"))
        return up, down

    def _tool(self, icon: str, name: str, action: Callable[[], object]) -> QPushButton:
        has_room = self.theme.width >= 50 * self.theme.em
        return tool(self.theme, icon, name, action, worded=True) if has_room else button(name, action)

    def _show_page_number(self) -> None:
        numbers = {"page": self.showing.page + 1, "total": self.showing.page_count}
        is_cramped = not (self.theme.roomy or self.theme.upright)
        pattern = "{page} / {total}" if is_cramped else self.tr("Page {page} of {total}")
        self._page_number.show_text(pattern.format(**numbers))
