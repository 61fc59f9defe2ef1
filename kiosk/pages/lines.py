"""Finds runs of writing by their shape, and cuts them out for the engines."""

import cv2
import numpy as np

from kiosk.pages.leaf import Box
from kiosk.pages.sheet import Pixels, block, boxes

_NETWORK_HEIGHT = 36  # Tesseract's networks take lines of about this height, and its own scaling is slow
_MARGIN = 0.2  # of the line's height


def phrases(ink: Pixels, mm: float, step: int) -> list[Box]:
    """Level runs of letter-sized marks in a mask that is `step` times smaller than the page."""
    rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, block(12 * mm, 1))
    rules |= cv2.morphologyEx(ink, cv2.MORPH_OPEN, block(1, 12 * mm))
    joined = cv2.morphologyEx(ink & ~cv2.dilate(rules, block(3)), cv2.MORPH_CLOSE, block(1.6 * mm, 1))
    return [
        (left * step, top * step, right * step, bottom * step)
        for left, top, right, bottom in boxes(joined)
        if 1.2 * mm < bottom - top < 15 * mm and right - left > 0.3 * (bottom - top)
    ]


def with_margin(box: Box, size: tuple[int, int]) -> Box:
    left, top, right, bottom = box
    margin = round((bottom - top) * _MARGIN)
    return max(0, left - margin), max(0, top - margin), min(size[0], right + margin), min(size[1], bottom + margin)


def cut(grey: Pixels, box: Box, squeeze: float = 1) -> Pixels:
    """The line as dark print on clean white. Reading time goes with its width, which `squeeze` scales."""
    left, top, right, bottom = box
    width = round((right - left) * squeeze * _NETWORK_HEIGHT / (bottom - top))
    size = (min(max(width, 8), 8000), _NETWORK_HEIGHT)
    shrinks = bottom - top > _NETWORK_HEIGHT
    line = cv2.resize(grey[top:bottom, left:right], size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)
    darkest, lightest = np.percentile(line[:, ::2], (2, 98))
    ground = float(np.median(line[[0, 1, -2, -1]]))
    ink = darkest if ground - darkest >= (lightest - ground) / 2 else lightest
    if abs(ground - ink) < 1:
        return line
    levels = (np.arange(256) - ink) / (0.95 * (ground - ink))
    return cv2.LUT(line, (255 * levels.clip(0, 1)).astype(np.uint8))
