"""Reads many lines at once, with the network and the word list of one of Tesseract's languages."""

from collections.abc import Iterable

import cv2
import numpy as np

from kiosk.pages.ocr import lstm, spelling
from kiosk.pages.ocr.protocol import Word
from kiosk.pages.ocr.traineddata import Language
from kiosk.pages.pixels import Matrix, Pixels

_COLUMNS_AT_ONCE = 32_000  # more take more memory and no less time
_INK = 160
_REACH = 2 * lstm.SLICE  # how far from its gap the network may report a space


class BatchReader:
    def __init__(self, language: Language) -> None:
        self._language = language

    def read(self, lines: Iterable[Pixels]) -> list[list[Word]]:
        longest_first = sorted(enumerate(lines), key=lambda numbered: -numbered[1].shape[1])
        readings: dict[int, list[Word]] = {}
        while rest := longest_first[len(readings) :]:
            batch = dict(rest[: max(1, _COLUMNS_AT_ONCE // rest[0][1].shape[1])])
            for number, chances in zip(batch, lstm.chances(self._language.network, list(batch.values())), strict=True):
                readings[number] = self._words(chances, batch[number])
        return [readings[number] for number in range(len(readings))]

    def _words(self, chances: Matrix, line: Pixels) -> list[Word]:
        words = list(spelling.words_of(chances, self._language.alphabet, self._language.words))
        inked = np.flatnonzero(cv2.reduce(line, 0, cv2.REDUCE_MIN)[0] < _INK)
        if not (words and len(inked)):
            return []
        edges = _edges(inked, [word.end * lstm.SLICE + 1 for word in words[:-1]])
        return [
            Word(word.text, left, max(right, left + 1), word.confidence)
            for word, left, right in zip(words, edges[::2], edges[1::2], strict=True)
        ]


def _edges(inked: Pixels, spaces: list[int]) -> list[int]:
    """Where each word's ink starts and ends. Words part at the widest gap near each space."""
    breaks = np.flatnonzero(np.diff(inked) > 1)
    gaps = list(zip((inked[breaks] + 1).tolist(), inked[breaks + 1].tolist(), strict=True))
    edges = [int(inked[0])]
    for space in spaces:
        near = [(left, right) for left, right in gaps if left - _REACH < space < right + _REACH and left > edges[-1]]
        edges += max(near, key=lambda gap: gap[1] - gap[0], default=(space, space + 1))
    return [*edges, int(inked[-1]) + 1]
