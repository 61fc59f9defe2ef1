"""The inside of the press's process: the calls that it answers."""

import os

from kiosk.pages.pdfa import bind
from kiosk.pages.pipeline import clean, keep_as_scanned

__all__ = ["bind", "clean", "keep_as_scanned"]

CONCURRENT = True

os.nice(10)  # the scanner and the screen come first
