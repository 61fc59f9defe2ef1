"""Keeps the station's memory small, and its upkeep from stalling the screen."""

import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_M_MMAP_THRESHOLD = -3
_NEVER = 1_000_000_000


def settle() -> None:
    """Once the station has started."""
    gc.freeze()  # a full collection of all that was imported would stall the screen
    gc.enable()
    # With a fixed threshold, a page's picture goes back to the system and leaves no hole in the heap.
    ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


@contextmanager
def no_full_collections() -> Iterator[None]:
    """One would walk every field of a long form, which takes several frames. Young objects are still collected."""
    young, older, oldest = gc.get_threshold()
    gc.set_threshold(young, older, _NEVER)
    try:
        yield
    finally:
        gc.set_threshold(young, older, oldest)
