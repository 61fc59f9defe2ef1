"""A scan in memory, and the turns and cuts that can be made to it."""

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kiosk.pages.leaf import Box
from kiosk.pages.model import Scan

Pixels = NDArray[Any]
Matrix = NDArray[Any]
NEUTRAL = 128  # Cr and Cb of any grey
_SMALL_DPI = 150
_QUARTER_TURNS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True)
class Sheet:
    """Brightness at full resolution, and a copy `step` times smaller in Y, Cr and Cb.

    The small copy serves for all measuring. It holds as much colour as a JPEG would, in half the memory of RGB.
    """

    grey: Pixels
    small: Pixels
    dpi: float
    step: int

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.grey)

    @property
    def mm(self) -> float:
        """A millimetre, in pixels of the small copy."""
        return self.dpi / self.step / 25.4

    @property
    def is_lineart(self) -> bool:
        """Nothing but pure black and pure white."""
        return not any(((rows > 0) & (rows < 255)).any() for rows in np.array_split(self.grey, 16))

    def turned(self, quarters: int) -> "Sheet":
        return replace(self, grey=turn(self.grey, quarters), small=turn(self.small, quarters))

    def warped(self, matrix: Matrix, size: tuple[int, int], fill: tuple[float, ...]) -> "Sheet":
        """`matrix` and `size` count pixels of the small copy. `fill` is Y, Cr and Cb."""
        # Pixel centres of the two copies lie half a block apart.
        offset = np.full(2, (self.step - 1) / 2)
        full = np.column_stack([matrix[:, :2], matrix[:, 2] * self.step + offset - matrix[:, :2] @ offset])
        grey = cv2.warpAffine(self.grey, full, (size[0] * self.step, size[1] * self.step), borderValue=fill[:1])
        return replace(self, grey=grey, small=cv2.warpAffine(self.small, matrix, size, borderValue=fill))

    def picture(self, box: Box, dpi: float, *, colour: bool) -> Image.Image:
        """The part in `box`, at no more than `dpi`."""
        left, top, right, bottom = box
        grey = scaled(self.grey[top:bottom, left:right], min(1, dpi / self.dpi))
        if not colour:
            return Image.fromarray(grey)
        small = self.small[top // self.step : bottom // self.step, left // self.step : right // self.step]
        planes = cv2.resize(small, size_of(grey))
        planes[..., 0] = grey
        return Image.fromarray(cv2.cvtColor(planes, cv2.COLOR_YCrCb2RGB, dst=planes))


def read(scan: Scan) -> Sheet:
    """Read in bands, so that the whole scan is never in memory as RGB."""
    step = max(1, round(scan.dpi / _SMALL_DPI))
    with Image.open(scan.image, formats=["PPM"]) as header:
        (width, height), channels, start = header.size, {"L": 1, "RGB": 3}[header.mode], header.tile[0].offset
    grey = np.empty((height + -height % step, width + -width % step), np.uint8)
    small = np.empty((grey.shape[0] // step, grey.shape[1] // step, 3), np.uint8)
    with scan.image.open("rb") as file:
        file.seek(start)
        for top in range(0, height, 64 * step):
            rows = min(64 * step, height - top)
            band: Pixels = np.frombuffer(file.read(rows * width * channels), np.uint8).reshape(rows, width, channels)
            band = cv2.copyMakeBorder(band, 0, -rows % step, 0, -width % step, cv2.BORDER_REPLICATE)
            if channels == 1:
                band = cv2.cvtColor(band, cv2.COLOR_GRAY2RGB)
            grey[top : top + len(band)] = cv2.cvtColor(band, cv2.COLOR_RGB2GRAY)
            small[top // step : (top + len(band)) // step] = cv2.cvtColor(scaled(band, 1 / step), cv2.COLOR_RGB2YCrCb)
    return Sheet(grey, small, scan.dpi, step).turned(2 if scan.turned else 0)


def size_of(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def turn(pixels: Pixels, quarters: int) -> Pixels:
    """Clockwise."""
    return cv2.rotate(pixels, _QUARTER_TURNS[quarters % 4]) if quarters % 4 else pixels


def scaled(pixels: Pixels, factor: float) -> Pixels:
    width, height = (max(1, round(side * factor)) for side in size_of(pixels))
    if (width, height) == size_of(pixels):
        return pixels
    # Averaging is slow at odd ratios, and only needed where interpolation would skip pixels.
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA if factor < 0.6 else cv2.INTER_LINEAR)


def block(width: float, height: float | None = None) -> Pixels:
    """A rectangle for morphology. Its sides are odd, so that it moves nothing."""
    return np.ones((int(height or width) | 1, int(width) | 1), np.uint8)


def above(pixels: Pixels, level: float) -> Pixels:
    """A mask of 0 and 255."""
    return cv2.threshold(pixels, level, 255, cv2.THRESH_BINARY)[1]


def below(pixels: Pixels, level: float) -> Pixels:
    return cv2.threshold(pixels, level - 1, 255, cv2.THRESH_BINARY_INV)[1]


def outlines(mask: Pixels) -> list[Pixels]:
    """The outline of each shape that is not inside another."""
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def boxes(mask: Pixels) -> list[Box]:
    return [(x, y, x + width, y + height) for x, y, width, height in map(cv2.boundingRect, outlines(mask))]


def boxes_round(mask: Pixels, margin: float) -> list[Box]:
    """Rectangles that hold all of the mask with a margin, and do not overlap."""
    covered = cv2.dilate(mask, block(2 * margin))
    while True:
        found = boxes(covered)
        if all(covered[top:bottom, left:right].all() for left, top, right, bottom in found):
            return found
        for left, top, right, bottom in found:
            covered[top:bottom, left:right] = 255
