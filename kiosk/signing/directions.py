"""The directions of a line's letters, by Unicode's bidirectional algorithm as FriBiDi implements it."""

import unicodedata
from ctypes import CDLL, byref, c_int8, c_uint32
from functools import cache

from kiosk.outcomes import KioskError

# FriBiDi's FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR and FRIBIDI_PAR_RTL.
_PARAGRAPH = {None: 0x40, False: 0x110, True: 0x111}


def levels(text: str, right_to_left: bool | None = None) -> list[int]:
    """For each letter, an even number if it runs to the right and an odd one if it runs to the left.

    `right_to_left` is the paragraph's direction, by default its first letter's.
    """
    if not right_to_left and not any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in set(text)):
        return [0] * len(text)
    fribidi, count = _fribidi(), len(text)
    letters, kinds, brackets = (c_uint32 * count)(*map(ord, text)), (c_uint32 * count)(), (c_uint32 * count)()
    direction, found = c_uint32(_PARAGRAPH[right_to_left]), (c_int8 * count)()
    fribidi.fribidi_get_bidi_types(letters, count, kinds)
    fribidi.fribidi_get_bracket_types(letters, count, kinds, brackets)
    fribidi.fribidi_get_par_embedding_levels_ex(kinds, brackets, count, byref(direction), found)
    return list(found)


@cache
def _fribidi() -> CDLL:
    try:
        return CDLL("libfribidi.so.0")
    except OSError:
        raise KioskError("The station cannot set right-to-left text. Install libfribidi0.") from None
