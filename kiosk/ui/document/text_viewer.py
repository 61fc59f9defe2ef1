"""A document's text, reflowed in large type. Only the paragraphs in view are laid out."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent, QTextLayout

from kiosk.signing.reflow.model import Paragraph
from kiosk.ui.document.loader import Loader
from kiosk.ui.document.pieces import Piece, lay_out, pieces, with_caution
from kiosk.ui.document.scroller import Scroller
from kiosk.ui.theme import Theme

PageText = Callable[[int], Awaitable[Sequence[Paragraph]]]
SIZES = (24, 28, 32, 40, 48)  # pixels
_WIDEST = 36  # em; the eye loses its place in longer lines
_LINE_HEIGHT = 1.5  # em, at most
_MOST_LAYOUTS = 200


class Block(NamedTuple):
    page: int
    paragraph: int
    """0 is the page's heading."""


class TextViewer(Scroller):
    found_no_text = Signal(int)
    tapped = Signal(int, object)
    """The page of a paragraph, and its box there."""

    def __init__(self, page_count: int, text: PageText, theme: Theme) -> None:
        super().__init__(page_count)
        self._theme = theme
        self._loader: Loader[int, Sequence[Paragraph]] = Loader(text, self._store, self.failed.emit)
        self._texts: dict[int, list[Piece]] = {}
        self._layouts: dict[Block, QTextLayout] = {}
        self._top, self._offset = Block(0, 0), 0.0
        """The block at the top of the view, and how many of its pixels are above the view."""
        self._wanted_size = max(theme.em * 1.35, 28)

    @property
    def text_size(self) -> int:
        return min(SIZES, key=lambda size: abs(size - self._wanted_size))

    @property
    def position(self) -> tuple[int, int, float, int]:
        return *self._top, self._offset, self.text_size

    def restore(self, position: tuple[int, int, float, int]) -> None:
        page, paragraph, self._offset, self._wanted_size = position
        self._top = Block(page, paragraph)
        self._turn_to(page)

    def show_page(self, page: int) -> None:
        self._gestures.stop()
        last = self.page_count - 1
        self._top = Block(page, 0) if page <= last else Block(last, len(self._paragraphs(last)))
        self._offset = 0 if page <= last else self._height(self._top)
        self._scroll(0)
        self._turn_to(min(page, last))

    def zoom_in(self) -> None:
        self._set_size(next((size for size in SIZES if size > self.text_size), SIZES[-1]))

    def zoom_out(self) -> None:
        self._set_size(next((size for size in reversed(SIZES) if size < self.text_size), SIZES[0]))

    def release(self) -> None:
        self._gestures.stop()
        self._loader.release()
        self._texts.clear()
        self._layouts.clear()

    def in_view(self) -> Iterator[tuple[Block, float]]:
        """Each block with the height of its top."""
        block: Block | None = self._top
        top = -self._offset
        while block and top < self.height():
            yield block, top
            top += self._height(block)
            block = self._after(block)

    def layout_of(self, block: Block) -> QTextLayout:
        if block not in self._layouts:
            if len(self._layouts) > _MOST_LAYOUTS:
                self._layouts.clear()
            self._layouts[block] = self._lay_out(block)
        return self._layouts[block]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layouts.clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        spans: dict[int, tuple[float, float]] = {}
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for block, top in self.in_view():
                painter.setPen(self._theme.colour("ink" if block.paragraph else "accent"))
                self.layout_of(block).draw(painter, QPointF((self.width() - self._line_width) / 2, top))
                spans[block.page] = spans.get(block.page, (top,))[0], top + self._height(block)
            above = self._share_above(self._top, self._offset)
            self._paint_thumb(painter, above, 1 - self._share_above(block, self.height() - top))
            self._paint_frame(painter)
        for page in spans.keys() & self._texts.keys():
            if self._texts[page]:
                self._note_drawn(page, *spans[page])
        near = [*spans, self.page + 1, self.page - 1]
        self._loader.want(page for page in near if 0 <= page < self.page_count and page not in self._texts)

    def _store(self, page: int, paragraphs: Sequence[Paragraph]) -> None:
        self._texts[page] = [piece for paragraph in with_caution(paragraphs) for piece in pieces(paragraph)]
        self._layouts = {block: layout for block, layout in self._layouts.items() if block.page != page}
        self.update()
        if not paragraphs:
            self.found_no_text.emit(page)

    def _paragraphs(self, page: int) -> Sequence[Piece]:
        if page not in self._texts:
            return [Piece(self.tr("Loading page {page}…").format(page=page + 1))]
        return self._texts[page] or [Piece(self.tr("This page has no text to enlarge. Please use the page view."))]

    @property
    def _line_width(self) -> float:
        return min(self.width() - 2 * self._theme.em, _WIDEST * self.text_size)

    def _lay_out(self, block: Block) -> QTextLayout:
        font = QFont(self.font())
        font.setPixelSize(self.text_size)
        return lay_out(self._piece(block), font, self._line_width)

    def _piece(self, block: Block) -> Piece:
        if not block.paragraph:
            return Piece(self.tr("Page {page} of {total}").format(page=block.page + 1, total=self.page_count))
        paragraphs = self._paragraphs(block.page)
        return paragraphs[min(block.paragraph, len(paragraphs)) - 1]  # a restored position may still be loading

    def _share_above(self, block: Block, pixels: float) -> float:
        """Of the document, above a point this far into the block. It takes all pages and paragraphs as equally long."""
        blocks = block.paragraph + min(pixels / self._height(block), 1)
        return (block.page + min(blocks / (len(self._paragraphs(block.page)) + 1), 1)) / self.page_count

    def _height(self, block: Block) -> float:
        return self.layout_of(block).boundingRect().bottom()

    def _after(self, block: Block) -> Block | None:
        if block.paragraph < len(self._paragraphs(block.page)):
            return Block(block.page, block.paragraph + 1)
        return Block(block.page + 1, 0) if block.page + 1 < self.page_count else None

    def _before(self, block: Block) -> Block | None:
        if block.paragraph:
            return Block(block.page, block.paragraph - 1)
        return Block(block.page - 1, len(self._paragraphs(block.page - 1))) if block.page else None

    @property
    def _screenful(self) -> float:
        return max(self.height() - _LINE_HEIGHT * self.text_size, self.height() / 4)

    def _tap_at(self, at: QPointF) -> None:
        for block, top in self.in_view():
            if top <= at.y() < top + self._height(block) and (box := self._piece(block).box):
                self.tapped.emit(block.page, box)
                return

    def _drag(self, by: QPointF) -> None:
        self._scroll(-by.y())
        middle = [block for block, top in self.in_view() if top <= self.height() / 2]
        self._turn_to(middle[-1].page)

    def _zoom_by(self, factor: float, about: QPointF) -> None:
        self._set_size(min(max(self._wanted_size * factor, SIZES[0]), SIZES[-1]))

    def _set_size(self, size: float) -> None:
        """The line at the top of the view stays there."""
        before, share = self.text_size, self._offset / self._height(self._top)
        self._wanted_size = size
        if self.text_size != before:
            self._layouts.clear()
            self._offset = share * self._height(self._top)
            self._scroll(0)

    def _scroll(self, by: float) -> None:
        self._shift(by)
        last, top = list(self.in_view())[-1]
        if not self._after(last):
            self._shift(min(top + self._height(last) + self.text_size - self.height(), 0))
        self.update()

    def _shift(self, by: float) -> None:
        self._offset += by
        while self._offset >= (height := self._height(self._top)) and (after := self._after(self._top)):
            self._top, self._offset = after, self._offset - height
        while self._offset < 0 and (before := self._before(self._top)):
            self._top, self._offset = before, self._offset + self._height(before)
        self._offset = max(self._offset, 0)
