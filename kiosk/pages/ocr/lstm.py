"""Runs a Tesseract network on many lines at once.

Tesseract multiplies one slice of one line at a time. With a slice of every line in each product, the same arithmetic
takes a fraction of the time.
"""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kiosk.pages.ocr.traineddata import LINE_HEIGHT, Network
from kiosk.pages.pixels import Matrix, Pixels

SLICE = 3  # pixels
_BEYOND = 128  # Tesseract's networks were trained with noise above and below a line, and misread more with white there
_SLICES_IN_CACHE = 512
# tanh(x) is 2 / (1 + exp(-2x)) - 1, so one call to exp serves all four gates.
_EXPONENTS = np.array([-2, -1, -1, -1], np.float32)[:, None, None]


def chances(network: Network, lines: list[Pixels]) -> Iterator[Matrix]:
    """For each line, a row for each slice with the likelihood of each letter. The longest line has to come first."""
    lengths = np.array([line.shape[1] // SLICE for line in lines])
    ends = np.cumsum(lengths)
    values = _summaries(network, np.hstack([line[:, : line.shape[1] // SLICE * SLICE] for line in lines]))
    # Step by step, the slices of all lines that reach so far.
    steps, running = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    step_ends = np.cumsum(np.bincount(steps))[:-1]
    from_left, from_right = (ends - lengths)[running] + steps, ends[running] - 1 - steps
    for gates, order in (
        (network.forwards, from_left),
        (network.backwards, from_right),
        (network.forwards_again, from_left),
    ):
        inputs, values = values, np.empty((len(values), gates.shape[2]), np.float32)
        slices = np.split(order, step_ends)
        for step, outputs in zip(slices, _lstm(gates, (inputs[step] for step in slices), len(lines)), strict=True):
            values[step] = outputs
    return (_likelihoods(line @ network.output[:-1] + network.output[-1]) for line in np.split(values, ends[:-1]))


def _likelihoods(scores: Matrix) -> Matrix:
    powers: Matrix = cv2.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _summaries(network: Network, joined: Pixels) -> Matrix:
    """What each slice holds, from top to bottom. The lines end in white, so they can stand side by side."""
    padded = cv2.copyMakeBorder(joined, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(255,))
    padded[[0, -1]] = _BEYOND
    parts = []
    for left in range(0, joined.shape[1], SLICE * _SLICES_IN_CACHE):
        part = padded[:, left : left + SLICE * _SLICES_IN_CACHE + 2].astype(np.float32) / 127.5 - 1
        *_, last = _lstm(network.downwards, _features(network.convolution, part), part.shape[1] // SLICE)
        parts.append(last)
    return np.vstack(parts)


def _features(convolution: Matrix, padded: Pixels) -> Iterator[Matrix]:
    """Row by row, the strongest answer of each filter in each square of 3 by 3 pixels."""
    # The axes become: row of squares, pixel in the square, neighbour of the pixel (by columns), square in the row.
    windows = sliding_window_view(padded, (3, 3)).reshape(LINE_HEIGHT // SLICE, SLICE, -1, SLICE, 3, 3)
    filters, biases = convolution[:-1].T.copy(), convolution[-1:].T
    for row in windows.transpose(0, 1, 3, 5, 4, 2):
        strongest = (filters @ row.reshape(SLICE * SLICE, 9, -1)).max(axis=0)
        yield _tanh(strongest + biases).T


def _lstm(gates: Matrix, steps: Iterable[Matrix], sequences: int) -> Iterator[Matrix]:
    """A step has a row for each sequence that has not ended, and so has its answer, which the next step overwrites."""
    weights, size = gates * _EXPONENTS, gates.shape[2]
    sources, states = np.zeros((sequences, gates.shape[1]), np.float32), np.zeros((sequences, size), np.float32)
    sources[:, -1] = 1
    for inputs in steps:
        source, state = sources[: len(inputs)], states[: len(inputs)]
        source[:, : inputs.shape[1]] = inputs
        divisors = source @ weights
        cv2.exp(flat := divisors.reshape(-1, size), flat)
        divisors += 1
        new, admitted, kept, shown = divisors
        state /= kept
        state += (2 / new - 1) / admitted
        yield np.divide(_tanh(state), shown, out=source[:, inputs.shape[1] : -1])


def _tanh(values: Matrix) -> Matrix:
    """Several times faster than NumPy's."""
    return 2 / (cv2.exp(-2 * values) + 1) - 1
