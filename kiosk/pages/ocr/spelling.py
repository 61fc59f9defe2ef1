"""From the likelihood of each letter in each slice of a line, to its words."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kiosk.pages.ocr.word_list import WordList
from kiosk.pages.pixels import Matrix

_LEAST_LIKELY = 0.01  # of a letter in a slice, and of a spelling against the best
_MOST_SPELLINGS = 6
_SURE_SPACE = 0.9
_FAVOUR, _FAVOUR_A_LETTER, _MOST_FAVOURED = 2, 0.3, 12  # for known words, as logarithms; and a number of letters
# These put confidence on about Tesseract's scale. A word that is not known stays low enough for a second look.
_KNOWN, _UNKNOWN = (97, 35), (87, 45)  # the most, and the slope against the logarithm of the likelihood

_Slice = list[tuple[str, float]]  # its possible letters, with "" for none


@dataclass(frozen=True)
class Spelt:
    text: str
    confidence: float  # 0 to 100
    end: int  # the slice of the space after it


def words_of(chances: Matrix, alphabet: list[str], words: WordList) -> Iterator[Spelt]:
    slices: list[_Slice] = [[] for _ in chances]
    rows, outputs = np.nonzero(chances > _LEAST_LIKELY)
    for row, output, chance in zip(rows.tolist(), outputs.tolist(), chances[rows, outputs].tolist(), strict=True):
        slices[row].append((alphabet[output], chance))
    spaces = chances[:, alphabet.index(" ")]

    def between(start: int, stop: int, cuts: list[int]) -> Iterator[Spelt]:
        for first, end in zip([start, *(cut + 1 for cut in cuts)], [*cuts, stop], strict=True):
            texts, confidence = _likeliest(_spellings(slices[first:end]), words)
            if len(texts) > 1:  # each is spelt again alone, so that a doubtful speck does not count against a word
                yield from between(first, end, [first + int(spaces[first:end].argmax())])
            elif texts:
                yield Spelt(texts[0], confidence, end)

    return between(0, len(slices), np.flatnonzero(spaces > _SURE_SPACE).tolist())


def _spellings(slices: list[_Slice]) -> dict[str, float]:
    """A beam search. Neighbouring slices with the same letter are one letter."""
    beam = {("", ""): 1.0}  # by the text so far and the last slice's letter
    for letters in slices:
        longer: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for letter, chance in letters:
                longer[text if letter == last else text + letter, letter] += so_far * chance
        if len(longer) > 2:
            best = sorted(longer, key=longer.__getitem__, reverse=True)[:_MOST_SPELLINGS]
            longer = {key: longer[key] for key in best if longer[key] >= _LEAST_LIKELY * longer[best[0]]}
        beam = longer or beam
    spellings: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        spellings[" ".join(text.split())] += chance
    return spellings


def _likeliest(spellings: dict[str, float], words: WordList) -> tuple[list[str], float]:
    """The words of the best spelling, and the confidence in them. Known words are favoured, the longer the more."""
    favour = _FAVOUR + _FAVOUR_A_LETTER * min(len(next(iter(spellings))), _MOST_FAVOURED)

    def known_share(text: str) -> float:
        """A sign that stands alone counts neither way."""
        parts = [word for word in text.split() if any(map(str.isalnum, word))]
        return sum(len(word) for word in parts if words.knows(word)) / sum(map(len, parts)) if parts else 0

    text = max(spellings, key=spellings.__getitem__)
    if (share := known_share(text)) < 1:
        text = max(spellings, key=lambda text: spellings[text] * math.exp(favour * known_share(text)))
        share = known_share(text)
    most, slope = _KNOWN if share == 1 else _UNKNOWN
    return text.split(), max(0, most + slope * math.log(max(spellings[text], 1e-9)))
