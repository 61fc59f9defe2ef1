"""Makes appearance streams for one PDF."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

import pikepdf
from pikepdf import Dictionary, Name, Object, Stream

from kiosk.signing import shaping
from kiosk.signing.appearances.operators import written
from kiosk.signing.forms.layout import LEADING, Layout
from kiosk.signing.forms.model import TextArea
from kiosk.signing.geometry import Rect
from kiosk.signing.pdf_objects import entry, items, number

if TYPE_CHECKING:
    from kiosk.signing.appearances.embedded_font import EmbeddedFont

_FONT = "/Values"
_LIKE_SRGB = {
    "/WhitePoint": [0.9505, 1, 1.089],
    "/Gamma": [2.2, 2.2, 2.2],
    "/Matrix": [0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505],
}


class Painter:
    """Leaving its `with` block embeds the font that its text needs."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._font: EmbeddedFont | None = None
        self._streams: dict[tuple[object, ...], Object] = {}
        profiles = (entry(intent, "/DestOutputProfile") for intent in items(pdf.Root.get("/OutputIntents")))
        # PDF/A allows plain RGB only in a file whose output intent is RGB.
        self._needs_calibration = any(each is not None and number(each.get("/N")) != 3 for each in profiles)

    @cached_property
    def may_blend(self) -> bool:
        """PDF/A-1 forbids transparency."""
        has_metadata = isinstance(self._pdf.Root.get("/Metadata"), Stream)
        return not has_metadata or self._pdf.open_metadata().get("pdfaid:part") != "1"

    def text(self, layout: Layout, area: TextArea, left: float, top: float, alignment: float = 0) -> str:
        """Operators, in the current fill colour. `alignment` is 0 for left, 0.5 for centred and 1 for right."""
        from kiosk.signing.appearances.embedded_font import EmbeddedFont  # fontTools loads slowly

        self._font = font = self._font or EmbeddedFont(self._pdf)
        operators = f"BT {_FONT} {written(layout.size)} Tf\n"
        for row, line in enumerate(layout.lines):
            y = top - layout.baseline - row * LEADING * layout.size
            if area.cells:
                cell, first = area.width / area.cells, int((area.cells - len(line)) * alignment)
                pieces = [([each], (first + at) * cell, cell, 0.5) for at, each in enumerate(line)]
            else:
                pieces = [(line, 0, area.width, alignment)] if line else []
            for clusters, start, room, side in pieces:
                x = left + start + (room - shaping.width_of(clusters) * layout.size) * side
                operators += f"1 0 0 1 {written(x, y)} Tm {font.encoded(clusters)} Tj\n"
        return operators + "ET\n"

    def stream(self, content: str, box: Rect, *, opacity: float = 1, multiply: bool = False) -> Object:
        """A form XObject. Equal ones are made once."""
        key = content, box, opacity, multiply
        if key not in self._streams:
            resources = Dictionary()
            if self._font and _FONT in content:
                resources.Font = Dictionary({_FONT: self._font.dictionary})
            if self._needs_calibration:
                resources.ColorSpace = Dictionary(DefaultRGB=[Name.CalRGB, Dictionary(_LIKE_SRGB)])
            if opacity < 1 or multiply:
                # Poppler replaces a highlight that has no graphics state, so it gets one even where it may not blend.
                mode = Name.Multiply if multiply and self.may_blend else Name.Normal
                blend = Dictionary(CA=opacity, ca=opacity, BM=mode)
                resources.ExtGState, content = Dictionary(Blend=blend), f"/Blend gs\n{content}"
            self._streams[key] = self._pdf.make_stream(
                content.encode(), Type=Name.XObject, Subtype=Name.Form, BBox=list(box), Resources=resources
            )
        return self._streams[key]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        if self._font and not error:
            self._font.embed()
