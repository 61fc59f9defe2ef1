"""One side of a sheet, as the practice scanner's sensor sees it."""

import io
import weakref
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from kiosk.sandbox.drawing import DPI, blank_page

BED = (2550, 4200)  # Legal, in pixels at 300 dpi


@dataclass(frozen=True)
class Exposure:
    colour: bool = True
    dpi: int = DPI
    area: tuple[int, int, int, int] = (0, 0, *BED)  # left, top, right, bottom at 300 dpi


def _jpeg(image: Image.Image, dpi: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90, dpi=(dpi, dpi))
    return file.getvalue()


class Side:
    """Keeps JPEGs and not the image, which is some twenty times larger."""

    def __init__(self, image: Image.Image) -> None:
        self.size = image.size
        self._whole = Exposure(area=(0, 0, *image.size))
        self._jpegs = {self._whole: _jpeg(image.convert("RGB"), DPI)}

    def jpeg(self, exposure: Exposure) -> bytes:
        """The image ends where the paper does, and the driver fills the rest of the area with white."""
        left, top, right, bottom = exposure.area
        area = (left, top, max(left + 1, min(right, self.size[0])), max(top + 1, min(bottom, self.size[1])))
        exposure = Exposure(exposure.colour, exposure.dpi, area)
        if exposure not in self._jpegs:
            image = Image.open(io.BytesIO(self._jpegs[self._whole])).convert("RGB" if exposure.colour else "L")
            image = image.crop(area)
            width, height = (max(1, round(length * exposure.dpi / DPI)) for length in image.size)
            self._jpegs[exposure] = _jpeg(image.resize((width, height), Image.Resampling.BOX), exposure.dpi)
        return self._jpegs[exposure]


# Images cannot be hashed, so they are known by identity for as long as they live.
_sides: dict[int, Side] = {}


def side_of(image: Image.Image) -> Side:
    if id(image) not in _sides:
        _sides[id(image)] = Side(image)
        weakref.finalize(image, _sides.pop, id(image), None)
    return _sides[id(image)]


@lru_cache(maxsize=8)
def blank_side(size: tuple[int, int]) -> Side:
    return Side(blank_page(size))
