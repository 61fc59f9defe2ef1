"""Pages as PDFium shows them: with form values and earlier signatures."""

import math
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from kiosk.signing.model import Box, Matrix, Picture, Rect

_MOST_PIXELS = 12_000_000
_LONGEST_SIDE = 16_000


class Sheet:
    """One page, and the way between its own coordinates and what is displayed."""

    def __init__(self, page: "pdfium.PdfPage") -> None:
        self._page = page
        self.width, self.height = page.get_size()
        left, bottom, right, top = page.get_bbox()
        turns: dict[int, Matrix] = {
            0: (1, 0, 0, -1, left, top),
            90: (0, 1, 1, 0, left, bottom),
            180: (-1, 0, 0, 1, right, bottom),
            270: (0, -1, -1, 0, right, top),
        }
        self.to_page = turns[page.get_rotation()]

    def displayed(self, rect: Rect) -> Box:
        """The visible part of a rectangle."""
        a, b, c, d, e, f = self.to_page
        corners = [(x - e, y - f) for x, y in (rect[:2], rect[2:])]
        left, right = sorted(min(max(a * x + b * y, 0), self.width) for x, y in corners)
        top, bottom = sorted(min(max(c * x + d * y, 0), self.height) for x, y in corners)
        return Box(left, top, right - left, bottom - top)

    def find(self, text: str, *, whole_words: bool) -> list[Box]:
        """Each match, or its last line if it has several."""
        page = self._page.get_textpage()
        search, found = page.search(text, match_whole_word=whole_words), []
        while match := search.get_next():
            boxes = [self.displayed(page.get_rect(number)) for number in range(page.count_rects(*match))]
            if line := [box for box in boxes if box.width and box.bottom > boxes[-1].top]:
                left, top = min(box.left for box in line), min(box.top for box in line)
                right, bottom = max(box.right for box in line), max(box.bottom for box in line)
                found.append(Box(left, top, right - left, bottom - top))
        page.close()
        return found

    def greys(self, scale: float, *, annotations: bool) -> NDArray[np.uint8]:
        bitmap = self._page.render(scale, grayscale=True, may_draw_forms=annotations, draw_annots=annotations)
        return np.array(bitmap.to_numpy(), np.uint8)

    def picture(self, width: int) -> Picture:
        shape = self.height / self.width
        width = max(int(min(width, math.sqrt(_MOST_PIXELS / shape), _LONGEST_SIDE / shape, _LONGEST_SIDE)), 1)
        # PDFium's wrapper rounds the size up.
        bitmap = self._page.render((width - 0.01) / self.width, force_bitmap_format=pdfium.raw.FPDFBitmap_BGRx)
        return Picture(bitmap.width, bitmap.height, bytes(bitmap.buffer))

    def __enter__(self) -> "Sheet":
        return self

    def __exit__(self, *error: object) -> None:
        self._page.close()


class Pages:
    def __init__(self, file: Path) -> None:
        self._pdf = pdfium.PdfDocument(file)
        self._pdf.init_forms()
        if self._pdf.formenv:
            pdfium.raw.FPDF_RemoveFormFieldHighlight(self._pdf.formenv)

    def __len__(self) -> int:
        return len(self._pdf)

    def sizes(self) -> tuple[tuple[float, float], ...]:
        return tuple(self._pdf.get_page_size(index) for index in range(len(self)))

    def sheet(self, index: int) -> Sheet:
        return Sheet(self._pdf[index])

    def __enter__(self) -> "Pages":
        return self

    def __exit__(self, *error: object) -> None:
        self._pdf.close()
