from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.signing import directions, fonts, lettering


def as_seen(text):
    pairs = zip(directions.levels(text), text, strict=True)
    runs = [(level, "".join(letter for _, letter in run)) for level, run in groupby(pairs, key=lambda pair: pair[0])]
    return "".join(run[:: -1 if level % 2 else 1] for level, run in directions.left_to_right(runs))


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Ann Lee", "Ann Lee"),
        ("אב גד", "דג בא"),
        ("Ann אב גד Lee", "Ann דג בא Lee"),
        ("אב Ann Lee גד", "דג Ann Lee בא"),
        ("אב 12:30 גד.", ".דג 12:30 בא"),
        ("Ann (אב) 12", "Ann (בא) 12"),
        ("Ann אב 12 גד", "Ann דג 12 בא"),
    ],
)
def test_mixed_directions(text, seen):
    assert as_seen(text) == seen


@pytest.mark.parametrize("style", [fonts.sans, fonts.formal])
@pytest.mark.parametrize(
    "name", ["Zażółć", "Фёдор", "王小明", "مُحَمَّد", "שרה", "क्षितिज", "김민준", "สมชาย", "Ann 李 علي"]
)
def test_every_script_has_its_letters(style, name):
    assert all(glyph for _, glyph, _ in lettering._glyphs(name, style()))


def test_arabic_letters_join():
    def shapes(text):
        return {glyph for _, glyph, _ in lettering._glyphs(text, fonts.sans())}

    assert len(shapes("ممم")) == 3 and not shapes("م") & shapes("ممم")


@settings(max_examples=40)
@given(st.text(max_size=60), st.floats(6, 30))
def test_any_text_is_kept_within_its_width(text, width):
    lines = list(lettering.wrapped(text, width, fonts.sans()))
    assert all(line.width <= width or len(line.text) == 1 for line in lines)
    assert all(line.drawn(0, 0, 10).isascii() for line in lines)
    assert lettering.shortened(text, width, fonts.sans()).width <= width + 0.1
