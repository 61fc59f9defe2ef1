"""The shadow of a sheet that could not be cut out is no content."""

import pytest

from kiosk.pages.analysis import analyse
from tests.pages.drawn import as_image, blank, noisy, stroked, written

SHADOW = (170, 170, 170)


def slip():
    return stroked(blank(), (32, 0, 28, 120, 108, 122.7, 112, 0), SHADOW, 4)


SIDES = {
    "a crooked slip": (slip, True),
    "two of its edges": (lambda: stroked(blank(), (0, 100, 90, 100, 90, 0), SHADOW, 4), True),
    "a tick on it": (lambda: stroked(slip(), (60, 60, 61.4, 62, 64, 58)), False),
    "a tick across its edge": (lambda: stroked(slip(), (29, 60, 30.4, 62, 33, 58)), False),
    "faint carbon on it": (lambda: written(slip(), "paid 40", (60, 90), (238, 238, 235), 12), False),
    "a printed box": (lambda: stroked(blank(), (20, 20, 20, 120, 120, 120, 120, 20, 20, 20)), False),
    "two rules": (lambda: stroked(stroked(blank(), (2, 50, 146, 50)), (2, 150, 146, 150)), False),
    "a large tick": (lambda: stroked(blank(), (30, 50, 50, 90, 110, 0)), False),
}


@pytest.mark.parametrize("kind", SIDES)
def test_only_the_outline_of_a_sheet_is_passed_over(kind, tmp_path):
    page, is_blank = SIDES[kind]
    assert analyse(as_image(noisy(page()), tmp_path, 150)).blank == is_blank
