"""Notices a bad scan: blur, streaks, and paper that ran past the end of the scan area."""

import cv2
import numpy as np

from kiosk.pages import blemishes, sizes, streaks
from kiosk.pages.analysis import PageAnalysis
from kiosk.pages.crop import Paper
from kiosk.pages.image import PageImage
from kiosk.pages.model import PageWarning, Scan
from kiosk.pages.pixels import Pixels, block, cells_holding

_TILE_MM = 7
_MOST_TILES, _LEAST_TILES = 200, 8
_LEAST_CONTRAST = 24
_SOFT_MM = 0.42  # the width of an edge, beyond which small print runs together
_SOFT_PIXELS = 2  # an edge that is this narrow is as sharp as the resolution allows

_END_MM = 1.2
_LINE_GAP_MM, _LAST_LINES_MM = 6, 30
_BODY_MM, _STRIP_MM = 120, 40  # the text that a footer is compared with
_LEAST_BODY_LINES, _FOOTER_LINES, _LEAST_LETTERS = 6, 3, 8
_LAST_GAP_MM = 45  # the most that a receipt leaves empty at its two ends
_CUT_MM = 7  # more than initials or a tick
_SIDE_MARGIN_MM = 3.5  # less than any printer leaves
_LEAST_AREA_MM = 200  # a shorter scan was ended by the scanner, whatever it reports
_RECEIPT_MM = 120


def warnings(
    scan: Scan, whole: PageImage, side: PageImage, paper: Paper, found: PageAnalysis
) -> tuple[PageWarning, ...]:
    """`paper` was cut from `side`, which is `whole` without its padding. None of them has been turned."""
    is_cut_off = _is_cut_off(scan, whole, paper, found)
    faults: dict[PageWarning, bool] = {
        "blurred": _is_blurred(paper.image, found),
        "streaked": not found.blank and streaks.is_streaked(side, paper, is_cut_off=is_cut_off),
        "cut_off": is_cut_off,
    }
    return tuple(fault for fault, is_present in faults.items() if is_present)


def _is_blurred(image: PageImage, found: PageAnalysis) -> bool:
    """Whether the writing on plain paper has soft edges. Pictures may be soft, so they are not judged."""
    tiles = _written_tiles(image, found)
    if len(tiles) < _LEAST_TILES:
        return False
    soft_from = max(_SOFT_MM * image.mm, _SOFT_PIXELS)
    across, down = (_edge_widths(turned, image.mm) for turned in (tiles, tiles.transpose(0, 2, 1)))
    # A slanting line looks soft in one direction, so blur in one direction has to show nearly everywhere.
    return any(
        (widths > soft_from).sum() >= max(_LEAST_TILES, share * np.isfinite(widths).sum())
        for widths, share in ((np.fmin(across, down), 0.3), (across, 0.8), (down, 0.8))
    )


def _written_tiles(image: PageImage, found: PageAnalysis) -> Pixels:
    side = max(4, round(_TILE_MM * image.mm))
    rows, columns = (length // side for length in found.marks.shape)
    if min(rows, columns) < 3:
        return np.empty((0, side, side))
    grey = image.small[: rows * side, : columns * side, 0].reshape(rows, side, columns, side).swapaxes(1, 2)
    is_paper = abs(grey[..., ::4, ::4] - np.float32(found.paper[0])) < 0.05 * found.paper[0]
    on_paper = cv2.erode((is_paper.mean(axis=(2, 3)) > 0.1).astype(np.uint8), block(3), borderValue=(0,))
    places = np.argwhere(on_paper & cells_holding(found.marks, side)[:rows, :columns])
    row, column = places[:: len(places) // _MOST_TILES + 1].T
    return np.asarray(grey[row, column], np.int16)


def _edge_widths(tiles: Pixels, mm: float) -> Pixels:
    """For each tile, the pixels that its sharpest edge takes from left to right; NaN if it has none."""
    tiles = (tiles[:, 1:] + tiles[:, :-1]) // 2  # less noise, and no more blur in this direction
    rows = tiles.reshape(-1, tiles.shape[2])
    contrast = cv2.morphologyEx(rows, cv2.MORPH_GRADIENT, block(2 * mm, 1)).reshape(len(tiles), -1).max(axis=1)
    slope = abs(np.diff(tiles, axis=2)).max(axis=(1, 2))
    return np.where(contrast >= _LEAST_CONTRAST, contrast / np.maximum(slope, 1), np.nan)


def _is_cut_off(source: Scan, scan: PageImage, paper: Paper, found: PageAnalysis) -> bool:
    width, length = paper.image.millimetres
    is_at_side = (
        source.glass and scan.millimetres[0] >= _LEAST_AREA_MM and paper.box[2] >= scan.small.shape[1] - scan.mm
    )
    if is_at_side and not paper.is_card_size and _runs_off(found.strokes.T, _SIDE_MARGIN_MM, scan.mm):
        return True
    if not source.fills_area or scan.millimetres[1] < _LEAST_AREA_MM or paper.box[3] < len(scan.small) - scan.mm:
        return False
    mm, is_standard = scan.mm, sizes.matching((width, length), sizes.CARDS + sizes.SHEETS + sizes.AREAS)
    # Paper of no standard size that is still there in the last row goes on, even if the cut fell between lines.
    is_paper_to_the_end = width < _RECEIPT_MM or (paper.cropped and width < scan.millimetres[0] - 15)
    if is_paper_to_the_end and not is_standard and not source.glass:
        return not found.blank
    if paper.is_card_size:
        return False
    # White on white, only the print shows how narrow the paper is.
    _, _, print_width, print_length = (side / mm for side in cv2.boundingRect(found.marks))
    if print_width < _RECEIPT_MM - 30 and print_length > length - _LAST_GAP_MM and not source.glass:
        return not sizes.matching((width, length), sizes.SHEETS)
    return _runs_off(found.strokes, _LINE_GAP_MM, mm)


def _runs_off(strokes: Pixels, margin: float, mm: float) -> bool:
    """Whether print is cut by the last row, or text goes on to within `margin` millimetres of it."""
    cut, near = (strokes[-round(depth * mm) :].any(axis=0).sum() / mm for depth in (_END_MM, margin))
    # A footer may lie as near to the end as a last line does, but it stands apart from the text.
    last_rows = strokes[-round(_LAST_LINES_MM * mm) :].max(axis=1, keepdims=True)
    is_text = cv2.dilate(last_rows, block(1, _LINE_GAP_MM * mm)).mean() > 0.9 * 255
    return bool(cut > _CUT_MM or (is_text and near > 2 * _CUT_MM and not _ends_in_a_footer(strokes, mm)))


def _ends_in_a_footer(strokes: Pixels, mm: float) -> bool:
    """Whether the last lines are set off from the text, and a further line of theirs would have shown."""
    # In a narrow strip, the lines of a crooked page do not run together.
    middle = int(np.median(np.flatnonzero(strokes[-round(_LINE_GAP_MM * mm) :].any(axis=0))))
    half = round(_STRIP_MM / 2 * mm)
    strip = strokes[-round(_BODY_MM * mm) :, max(0, middle - half) : middle + half]
    lines = streaks.runs(strip.max(axis=1) > 0)[1:]  # the first may be cut by the strip
    if len(lines) <= _LEAST_BODY_LINES or len(streaks.runs(strip[lines[-1, 0] :].max(axis=0) > 0)) < _LEAST_LETTERS:
        return False  # a rule or the side of a box is no footer
    heights, gaps = (lines[:, 1] - lines[:, 0]) / mm, (lines[1:, 0] - lines[:-1, 1]) / mm
    clear_below = (len(strip) - lines[-1, 1]) / mm - blemishes.NICK_MM  # `strokes` lacks the top of a cut line
    for first in range(max(_LEAST_BODY_LINES, len(lines) - _FOOTER_LINES), len(lines)):
        above, body_gaps = gaps[first - 1], gaps[: first - 1]
        scale = heights[first:].max() / np.median(heights[:first])
        is_set_off = (scale < 1.1 and above > 1.3 * body_gaps.max()) or (scale < 0.75 and above > np.median(body_gaps))
        if is_set_off and clear_below > max(gaps[first:], default=scale * np.median(body_gaps)):
            return True
    return False
