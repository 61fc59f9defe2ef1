"""Bad scans are noticed, and good ones raise no warning."""

import functools
import random
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from kiosk.pages import crop, image, padding, quality
from kiosk.pages.analysis import analyse
from kiosk.pages.model import Scan
from tests.pages import drawn
from tests.pages.drawn import A4, AREA, BLACK, PROSE, blank, dots, on_backing, painted, soft, stroked, written

GREY = (226, 228, 230)


@functools.cache
def _typed(size, last, colour):
    page = blank(size, colour)
    for row, top in enumerate(range(last, 10, -7)):
        written(page, PROSE[row % 4][: round(size[0] / 2.4)], (8, top))
    return page


def typed(size=(120, 120), last=100, colour=drawn.PAPER):
    return _typed(size, last, colour).copy()


def font(face):
    return ImageFont.truetype(subprocess.check_output(["fc-match", "--format=%{file}", face], text=True), 42)


def dense(face="Noto Serif", gutter=0):
    """Lines that all differ, as real ones do."""
    page, words, dice = blank((120, 120)), " ".join(PROSE).split(), random.Random(1)
    for top in range(8, 112, 5):
        line = " ".join(dice.choices(words, k=14))
        ImageDraw.Draw(page).text(dots(8, top), line, BLACK, font(face))
    return painted(page, (60, 0, 60 + gutter, 120), drawn.PAPER) if gutter else page


def footed(*tops, points=7):
    page = typed(A4, 280)
    for top in tops:
        written(page, PROSE[0], (10, top), points=points)
    return page


def photo():
    clouds = np.random.default_rng(1).integers(90, 256, (14, 14, 3), dtype=np.uint8)
    page = blank((120, 120))
    page.paste(Image.fromarray(clouds).resize(dots(100, 90), Image.Resampling.BICUBIC), dots(10, 10))
    return page


def handwriting():
    page, turn = blank((120, 120)), np.linspace(0, 150, 900)
    for row in range(20, 110, 10):
        loops = np.column_stack([10 + 0.65 * turn + 1.5 * np.cos(turn), row + 2.5 * np.sin(1.07 * turn)])
        stroked(page, loops.ravel(), (170, 170, 175), 6)
    return page


def ruled():
    page = stroked(handwriting(), (25, 0, 25, 120), (230, 90, 110))
    for row in range(8, 120, 8):
        stroked(page, (0, row, 120, row + 0.6), (190, 215, 240))
    return page


def half_blurred():
    page = soft(typed())
    page.paste(soft(page, 6).crop(dots(0, 55, 120, 120)), dots(0, 55))
    return page


def warnings(page, folder, dpi=300, **facts):
    scan = Scan(drawn.scanned(page, folder, dpi).image, dpi, **facts)
    whole = image.read(scan)
    side = padding.trimmed(whole)
    (paper,) = crop.papers(side)
    return list(quality.warnings(scan, whole, side, paper, analyse(paper.image)))


SCANS = {
    "sharp": (lambda: soft(typed()), []),
    "a little soft": (lambda: soft(typed(), 1.6), []),
    "photo": (lambda: soft(photo()), []),
    "pencil": (lambda: soft(handwriting(), 1.4), []),
    "ruled paper": (lambda: soft(ruled()), []),
    "table": (lambda: soft(stroked(typed(), (60, 8, 60, 112))), []),
    "blurred": (lambda: soft(typed(), 4), ["blurred"]),
    "very blurred": (lambda: soft(typed(), 9), ["blurred"]),
    "blurred on pink": (lambda: soft(typed(colour=(250, 215, 225)), 5), ["blurred"]),
    "half blurred": (half_blurred, ["blurred"]),
    "slipped": (lambda: soft(Image.fromarray(cv2.blur(np.asarray(typed()), (1, 15)))), ["blurred"]),
    "black streak": (lambda: soft(stroked(typed(), (60, 0, 60, 120), width=2)), ["streaked"]),
    "grey streak": (lambda: soft(stroked(typed(), (108, 0, 108, 120), (200, 200, 200), 5)), ["streaked"]),
    "yellow streak": (lambda: soft(stroked(typed(), (40, 0, 40, 120), (250, 250, 90))), ["streaked"]),
    "streak on ruled paper": (lambda: soft(stroked(ruled(), (80, 0, 80, 120))), ["streaked"]),
    "wide streak": (lambda: soft(stroked(typed(), (40, 0, 40, 120), width=40)), ["streaked"]),
    "streak from mid-sheet": (lambda: soft(stroked(typed(), (40, 30, 40, 120))), ["streaked"]),
    "pleading paper": (lambda: soft(stroked(stroked(typed(), (108, 0, 108, 120)), (111, 0, 111, 120))), []),
    "white streak": (lambda: soft(stroked(typed(), (40, 0, 40, 120), "white", 8)), ["streaked"]),
    "streak of the paper's colour": (lambda: soft(dense(gutter=0.5)), ["streaked"]),
    "wide streak of the paper's colour": (lambda: soft(dense(gutter=1.2)), ["streaked"]),
    "two columns": (lambda: soft(dense(gutter=2)), []),
    "typewriting": (lambda: soft(dense("monospace")), []),
}


@pytest.mark.parametrize(
    ("kind", "dpi"), [(kind, 300) for kind in SCANS] + [(kind, 150) for kind in ("sharp", "blurred", "black streak")]
)
def test_blur_and_streaks(kind, dpi, tmp_path):
    page, expected = SCANS[kind]
    assert warnings(page(), tmp_path, dpi) == expected


ENDS = {
    "long receipt": (lambda: typed((80, 356), 353), {}, True),
    "cut in a gap": (lambda: typed((80, 356), 300), {}, True),
    "long receipt on backing": (lambda: on_backing(typed((80, 356), 300), GREY, (60, 0)), {}, True),
    "long receipt, white on white": (lambda: on_backing(typed((80, 356), 350), drawn.PAPER, (60, 0)), {}, True),
    "cut in a gap, white on white": (lambda: on_backing(typed((80, 356), 335), drawn.PAPER), {}, True),
    "padded beside it": (lambda: on_backing(typed((80, 356), 250, (253, 253, 253)), "white"), {}, True),
    "Legal in an A4 area": (lambda: typed(A4, 293), {}, True),
    "Legal on the glass": (lambda: typed(A4, 293), {"glass": True}, True),
    "too wide for the glass": (lambda: on_backing(typed(), drawn.PAPER, (150, 0), area=A4), {"glass": True}, True),
    "footer": (lambda: written(typed(A4, 265), PROSE[0], (10, 290), points=8), {}, False),
    "footer close to the text and the end": (lambda: footed(290), {}, False),
    "footer of two lines": (lambda: footed(288, 291, points=6), {}, False),
    "small print that goes on": (lambda: footed(289, 292, 295, points=6), {}, True),
    "a heading before the cut": (lambda: footed(288, points=14), {}, True),
    "coloured band": (lambda: painted(typed(A4, 260), (0, 280, 210, 297), (30, 90, 160)), {}, False),
    "ended by the scanner": (lambda: typed((80, 356), 353), {"fills_area": False}, False),
    "Legal": (lambda: typed(AREA, 340), {}, False),
    "short receipt": (lambda: on_backing(typed((80, 200), 195), GREY, (60, 0)), {}, False),
    "padded": (lambda: on_backing(typed((80, 200), 195), "white"), {}, False),
    "initials in the corner": (lambda: written(typed(A4, 270), "JK", (202, 290)), {}, False),
    "shadow at the end": (lambda: painted(typed(A4, 270), (0, 294, 210, 297), BLACK), {}, False),
}


@pytest.mark.parametrize("kind", ENDS)
def test_paper_that_runs_off_the_end(kind, tmp_path):
    page, facts, is_cut_off = ENDS[kind]
    assert warnings(page(), tmp_path, 150, **facts) == ["cut_off"] * is_cut_off
