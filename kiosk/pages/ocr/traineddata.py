"""Takes the network's weights, the alphabet and the word list out of a Tesseract language file.

The layout is that of Tesseract's `tessdatamanager.cpp` and `lstm/`. Only the form that distributions ship is known
here: the 8-bit weights of `tessdata_fast`, with one output to a letter.
"""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from kiosk.pages.ocr.word_list import WordList
from kiosk.pages.pixels import Matrix
from kiosk.pages.scripts import is_right_to_left

LINE_HEIGHT = 36
_NETWORK, _WORDS, _LETTERS, _OUTPUTS = 17, 19, 21, 22  # the parts of the file
_HAS_LEARNING_RATES, _IS_8_BIT = 64, 0b1000_0001  # flags of a series, and of a matrix
_LAYERS = "Series Input Series Convolve Tanh Maxpool XYTranspose SummLSTM LSTM RTLReversed LSTM LSTM Softmax"
_SIZES = {"Input": (1, LINE_HEIGHT, 0, 1, 0), "Convolve": (1, 1), "Maxpool": (3, 3)}


class _OtherForm(Exception):
    pass


@dataclass(frozen=True)
class Network:
    """A matrix has a row for each input, then one of biases. An LSTM has a matrix for each of its four gates."""

    convolution: Matrix
    downwards: Matrix
    forwards: Matrix
    backwards: Matrix
    forwards_again: Matrix
    output: Matrix


@dataclass(frozen=True)
class Language:
    network: Network
    alphabet: list[str]  # for each of the network's outputs, with "" for no letter
    words: WordList


def read_language(file: Path) -> Language | None:
    """None for a file of another form, and for a language that is read from the right."""
    with file.open("rb") as data:
        try:
            starts = _numbers(data, f"{_count(data)}q")
            network, letters = _network(data, starts), _letters(data, starts)
            alphabet = _alphabet(data, starts, letters)
            language = Language(network, alphabet, _words(data, starts, letters))
        except (_OtherForm, struct.error, ValueError, IndexError, OSError):  # Tesseract says if the file is damaged
            return None
    return language if len(alphabet) == network.output.shape[1] and not is_right_to_left("".join(alphabet)) else None


def _network(data: BinaryIO, starts: Sequence[int]) -> Network:
    data.seek(starts[_NETWORK])
    layers = list(_layers(data))
    if " ".join(kind for kind, _ in layers) != _LAYERS:
        raise _OtherForm
    return Network(*(weights for _, weights in layers if weights is not None))


def _layers(data: BinaryIO) -> Iterator[tuple[str, Matrix | None]]:
    """The layer that comes next in the file, and then those inside it."""
    data.read(1)
    kind = _text(data)
    _, _, flags, *_ = _numbers(data, "2b4i")
    _text(data)
    if kind in _SIZES:
        if _numbers(data, f"{len(_SIZES[kind])}i") != _SIZES[kind]:
            raise _OtherForm
        yield kind, None
    elif kind in ("Tanh", "Softmax"):
        yield kind, _matrix(data)
    elif kind in ("LSTM", "SummLSTM"):
        _count(data)
        yield kind, np.stack([_matrix(data) for _ in range(4)])
    elif kind in _LAYERS.split():
        yield kind, None
        for _ in range(_count(data)):
            yield from _layers(data)
        if flags & _HAS_LEARNING_RATES:
            data.read(4 * _count(data))
    else:
        raise _OtherForm


def _matrix(data: BinaryIO) -> Matrix:
    flags, outputs, inputs, _ = _numbers(data, "B2ib")
    if flags & _IS_8_BIT != _IS_8_BIT:
        raise _OtherForm
    weights = np.frombuffer(data.read(outputs * inputs), np.int8).reshape(outputs, inputs)
    scales = np.frombuffer(data.read(8 * _count(data)), "<f8")[:outputs]
    return np.ascontiguousarray(weights.T * scales.astype(np.float32))


def _letters(data: BinaryIO, starts: Sequence[int]) -> list[str]:
    data.seek(starts[_LETTERS])
    names = [data.readline().decode().split(" ")[0] for _ in range(int(data.readline()))]
    return [" ", "", "", *names[3:]]  # the file has names for the space, and for two marks that stand for no letter


def _words(data: BinaryIO, starts: Sequence[int], letters: list[str]) -> WordList:
    data.seek(starts[_WORDS])
    _, _, edges = _numbers(data, "h2i")
    return WordList(memoryview(data.read(8 * edges)).cast("Q"), letters)


def _alphabet(data: BinaryIO, starts: Sequence[int], letters: list[str]) -> list[str]:
    data.seek(starts[_OUTPUTS])
    codes = [_numbers(data, "b2i")[1:] for _ in range(_count(data))]
    if any(length != 1 for length, _ in codes):
        raise _OtherForm
    by_output = {output: letter for letter, (_, output) in zip(letters, codes, strict=True)}
    return [by_output[output] for output in sorted(by_output)]


def _numbers(data: BinaryIO, form: str) -> tuple[Any, ...]:
    return struct.unpack(f"<{form}", data.read(struct.calcsize(f"<{form}")))


def _count(data: BinaryIO) -> int:
    return int(_numbers(data, "I")[0])


def _text(data: BinaryIO) -> str:
    return data.read(_count(data)).decode()
