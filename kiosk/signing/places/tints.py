"""Finds a scan's pale boxes, whose edges are too faint to be told from its noise. Lengths are pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

_FAINTEST, _FAINTEST_BORDER = 6, 30  # shades of grey
_THICKEST_STROKE, _SMOOTHED = 5, 5
_LOWEST, _NARROWEST, _HIGHEST = 21, 45, 201
_SQUARENESS = 0.9


def outline_tints(greys: NDArray[np.uint8], edges: NDArray[np.uint8]) -> None:
    """Draws into `edges` the outline of each tinted rectangle that has no border."""
    ground = cv2.blur(_morphed(greys, cv2.MORPH_CLOSE, _THICKEST_STROKE, _THICKEST_STROKE), (_SMOOTHED, _SMOOTHED))
    tinted = (_morphed(ground, cv2.MORPH_BLACKHAT, _HIGHEST, _HIGHEST) >= _FAINTEST).astype(np.uint8)
    shapes, _ = cv2.findContours(
        _morphed(tinted, cv2.MORPH_OPEN, _LOWEST, _NARROWEST), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    strokes = _morphed(greys, cv2.MORPH_BLACKHAT, _THICKEST_STROKE, _THICKEST_STROKE) > _FAINTEST_BORDER
    near_strokes = _morphed(strokes.astype(np.uint8), cv2.MORPH_DILATE, 9, 9)
    for shape in shapes:
        rectangle = cv2.minAreaRect(shape)
        is_square = cv2.contourArea(shape) > _SQUARENESS * rectangle[1][0] * rectangle[1][1]
        columns, rows = np.asarray(shape, int).reshape(-1, 2).T
        if is_square and near_strokes[rows, columns].mean() < 0.5:
            corners = cv2.boxPoints(rectangle).round().astype(np.int32)
            cv2.polylines(edges, [corners], True, (0,), 9)  # what did show of its edge would pass for print
            cv2.polylines(edges, [corners], True, (1,), 2)


def _morphed(picture: NDArray[np.uint8] | cv2.typing.MatLike, how: int, height: int, width: int) -> cv2.typing.MatLike:
    return cv2.morphologyEx(picture, how, np.ones((height, width), np.uint8))
