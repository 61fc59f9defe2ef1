"""Reads barcodes and QR codes."""

import cv2
import zxingcpp

from kiosk.pages.model import Barcode
from kiosk.pages.sheet import Sheet, above, below, block, boxes_round, scaled
from kiosk.pages.survey import Survey

_SHRINK = 4
_LEAST_INKED = 0.36


def read(sheet: Sheet, found: Survey) -> tuple[Barcode, ...]:
    """Each code once, from the top of the page down."""
    # A code is about half ink and running text far less, so most of a page needs no search.
    dark = below(cv2.extractChannel(sheet.small, 0), 0.7 * found.paper[0]) | found.ink
    mm, step = sheet.mm / _SHRINK, sheet.step * _SHRINK
    dense = above(cv2.blur(scaled(dark, 1 / _SHRINK), block(3.5 * mm).shape), 255 * _LEAST_INKED)
    areas = boxes_round(cv2.morphologyEx(dense, cv2.MORPH_OPEN, block(1.5 * mm)), 8 * mm)
    codes = (
        Barcode(code.format.name, code.text)
        for left, top, right, bottom in sorted(areas, key=lambda box: box[1])
        for code in zxingcpp.read_barcodes(sheet.grey[top * step : bottom * step, left * step : right * step])
    )
    return tuple(dict.fromkeys(codes))
