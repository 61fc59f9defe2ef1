"""Chooses how each part of a page is stored: black print as lossless fax coding, all else as JPEG laid over it."""

import numpy as np
from PIL import Image

from kiosk.pages.leaf import Box, Picture, group4, jpeg
from kiosk.pages.sheet import Sheet, boxes_round, size_of
from kiosk.pages.survey import Survey

_TONE_DPI = 200
_CARD_DPI = 300  # cards and passports carry very small print
_CARD_MM = 180
_LEAST_BILEVEL_DPI = 190  # below this, letters need their grey edges
_LEAST_WHITE = 190
_QUALITY = 72
_PATCH_MARGIN_MM = 3  # room for fading edges
_MOST_PATCHES = 60
_MOST_PATCHED = 0.5
PREVIEW_DPI = 150


def encode(sheet: Sheet, found: Survey) -> list[tuple[Box, Picture]]:
    page = (0, 0, *sheet.size)
    is_card = max(size_of(sheet.small)) < _CARD_MM * sheet.mm
    dpi = max(_CARD_DPI if is_card else _TONE_DPI, sheet.dpi * 2 / 3)
    patches = boxes_round(found.tones, _PATCH_MARGIN_MM * sheet.mm)
    is_white_paper = found.paper[0] >= _LEAST_WHITE and not found.tinted
    is_coarse_grey = sheet.dpi < _LEAST_BILEVEL_DPI and not sheet.is_lineart
    if found.blank or not is_white_paper or _is_mostly(patches, found.tones.size) or is_coarse_grey:
        picture = sheet.picture(page, dpi, colour=found.blank or _has_colour(found))
        return [(page, jpeg(picture, _QUALITY))]

    ink = np.packbits(sheet.grey < found.threshold, axis=1)
    print_ = Image.frombytes("1", sheet.size, ink.tobytes())
    # The paper in a patch becomes as white as the paper round it.
    whiten = [min(255, round(level * 255 / max(found.paper[0] - 3, 128))) for level in range(256)]
    layers = []
    for left, top, right, bottom in patches:
        box = (left * sheet.step, top * sheet.step, right * sheet.step, bottom * sheet.step)
        patch = sheet.picture(box, dpi, colour=bool(found.colours[top:bottom, left:right].any()))
        layers.append((box, jpeg(patch.point(whiten * len(patch.getbands())), _QUALITY)))
        print_.paste(0, (box[0] + 2, box[1] + 2, box[2] - 2, box[3] - 2))
    return [(page, group4(print_)), *layers]


def preview(sheet: Sheet, found: Survey) -> Image.Image:
    return sheet.picture((0, 0, *sheet.size), PREVIEW_DPI, colour=_has_colour(found))


def _has_colour(found: Survey) -> bool:
    return found.tinted or bool(found.colours.any())


def _is_mostly(patches: list[Box], area: int) -> bool:
    patched = sum((right - left) * (bottom - top) for left, top, right, bottom in patches)
    return len(patches) > _MOST_PATCHES or patched > _MOST_PATCHED * area
