"""The order of mixed left-to-right and right-to-left text: Unicode's algorithm, less its explicit embeddings."""

import unicodedata
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N"}


def levels(text: str) -> list[int]:
    """For each letter, an even number if it runs to the right and an odd one if it runs to the left."""
    classes = [unicodedata.bidirectional(letter) for letter in text]
    base = next((_KINDS[each] for each in classes if each in ("L", "R", "AL")), "L")
    kinds: list[str] = []
    strong = base
    for at, each in enumerate(classes):
        kind = _KINDS.get(each, "")
        if each == "NSM" and kinds:
            kind = kinds[-1]
        elif each in ("CS", "ES") and kinds[-1:] == ["N"] and classes[at + 1 : at + 2] in (["EN"], ["AN"]):
            kind = "N"  # as in 12:30
        if kind in ("L", "R"):
            strong = kind
        kinds.append("L" if each == "EN" and strong == "L" else kind)
    _pair_brackets(text, kinds, base)

    runs = [(kind, len(list(run))) for kind, run in groupby(kinds)]
    sides = [base, *(kind.replace("N", "R") for kind, _ in runs), base]
    depth = {"L": 0 if base == "L" else 2, "R": 1, "N": 2}
    result = []
    for at, (kind, length) in enumerate(runs):
        neutral = sides[at] if sides[at] == sides[at + 2] else base
        result += [depth[kind or neutral]] * length
    return result


def _pair_brackets(text: str, kinds: list[str], base: str) -> None:
    """Both brackets of a pair run the same way."""
    opened = []
    for at, letter in enumerate(text):
        if letter in "([{":
            opened.append(at)
        elif letter in ")]}" and opened:
            start = opened.pop()
            sides = [kind.replace("N", "R") for kind in kinds]
            before = next(filter(None, reversed(sides[:start])), base)
            if inside := set(filter(None, sides[start:at])):
                kinds[start] = kinds[at] = base if base in inside else before


def left_to_right(runs: list[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs with their levels, in the order in which they are seen."""
    return _turned(_turned(runs, 2), 1)


def _turned(runs: list[tuple[int, T]], level: int) -> list[tuple[int, T]]:
    groups = groupby(runs, key=lambda run: run[0] >= level)
    return [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
