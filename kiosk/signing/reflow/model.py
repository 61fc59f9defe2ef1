"""What the reading view is given. Light enough for the station's process."""

from dataclasses import dataclass

from kiosk.signing.geometry import Box

TICKED, UNTICKED = "☒", "☐"
"""How a check box or radio button stands in a paragraph's text."""
BLANK = "____"
"""How an empty field or a line to write on does."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    box: Box
    """Where it is on the page."""
    heading: bool = False
    struck_out: tuple[tuple[int, int], ...] = ()
    """The start and end in `text` of each stretch that a comment strikes out. It must not be read as if it stood."""
    by_ocr: bool = False
    """It was read from a picture, so it may hold mistakes."""
