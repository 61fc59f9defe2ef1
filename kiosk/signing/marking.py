"""Puts ink, dates and values on the pages, in ways that leave earlier signatures valid.

In a file that has been signed, validators accept nothing new on a page but the widgets of a new signature field, and
pyHanko's accepts no change to a widget that is apart from its field. So whatever has no widget that may change becomes
an overlay: a stamp in an unsigned file, and otherwise a further widget of the sitting's first new field.
"""

import pikepdf
from pikepdf import AnnotationFlag, Dictionary, Name, Object

from kiosk.signing import lettering
from kiosk.signing.appearances.existing import normal_appearance, shows_text
from kiosk.signing.appearances.painter import Painter
from kiosk.signing.forms.filling import fill
from kiosk.signing.forms.model import Entry
from kiosk.signing.forms.widgets import form_widgets
from kiosk.signing.geometry import Rect
from kiosk.signing.incremental import Update
from kiosk.signing.pdf_objects import numbers, rect_of, text_of
from kiosk.signing.places.annotations import OVERLAY_KEY
from kiosk.signing.places.model import InkArea

_FIXED = int(AnnotationFlag.print) | int(AnnotationFlag.locked)


class Marker:
    def __init__(self, update: Update, *, signed_before: bool, certified: bool) -> None:
        self._update, self._pdf = update, update.pdf
        self._signed_before, self._certified = signed_before, certified
        self._painter = Painter(self._pdf)
        self._waiting: list[tuple[int, Object]] = []

    @property
    def needs_new_field(self) -> bool:
        """Overlays are waiting for one."""
        return bool(self._waiting)

    def fill(self, entries: tuple[Entry, ...]) -> None:
        keys = ("/V", "/AS", "/AP", "/F", *(() if self._signed_before else ("/I", "/RV")))
        names = {entry.name for entry in entries}
        named = (
            (each for each in form_widgets(self._pdf) if each.name in names) if self._signed_before and names else ()
        )
        apart = {each: normal_appearance(each.annotation) for each in named if self._must_stay(each.annotation)}
        for holder in fill(self._pdf, entries):
            if not self._must_stay(holder):
                self._update.set_entries(holder, keys)
        for widget, earlier in apart.items():
            annotation, appearance = widget.annotation, normal_appearance(widget.annotation)
            if not widget.is_seen or text_of(annotation.get("/AS")) == "Off":
                continue
            # Readers would draw the new value in a widget that has no appearance, and the old one in one that has.
            if "/AS" not in annotation and (earlier is None or shows_text(earlier)):
                left, bottom, right, top = widget.rect
                size = right - left, top - bottom
                appearance = self._stream(*size, _white(*size), appearance, "")
            self._overlay(widget.page, _annotation(self._pdf, widget.rect, appearance))

    def waits_for_its_seal(self, area: InkArea) -> bool:
        """Once a file is signed, an empty signature field may change only as it is signed."""
        return bool(area.widget and (self._certified or "/T" in self._pdf.get_object(area.widget)))

    def draw(self, area: InkArea, content: str) -> None:
        """`content` is drawn upwards from the area's lower left corner, as its frame stands."""
        widget = self._pdf.get_object(area.widget) if area.widget else None
        if widget is None or self._must_stay(widget):
            self._overlay(area.page, self._new_annotation(area, content))
            return
        widget.AP = Dictionary(N=self._appearance(area, rect_of(widget), content, normal_appearance(widget)))
        widget.F = _FIXED
        if "/AS" in widget:
            del widget.AS
        self._update.set_entries(widget, ("/AP", "/AS", "/F"))

    def add_field(self, name: str, label: str | None, ink: list[tuple[InkArea, str]]) -> Object:
        """An empty signature field, which also takes the overlays that are waiting."""
        widgets = [(area.page, self._new_annotation(area, content)) for area, content in ink] + self._waiting
        self._waiting = []
        field = widgets[0][1]
        if len(widgets) > 1:
            field = self._pdf.make_indirect(Dictionary(Kids=[widget for _, widget in widgets]))
        field.FT, field.T = Name.Sig, name
        if label:
            field.TU = label
        for page, widget in widgets:
            widget.Subtype, widget.P = Name.Widget, self._pdf.pages[page].obj
            if len(widgets) > 1:
                widget.Parent = field
        for page, widget in widgets:
            self._update.add_annotation(page, widget)
        self._update.add_field(field)
        return field

    def _must_stay(self, widget: Object) -> bool:
        """A certified file takes no overlay, and Acrobat lets its widgets change."""
        return self._signed_before and not self._certified and "/T" not in widget

    def _overlay(self, page: int, annotation: Object) -> None:
        annotation[OVERLAY_KEY] = True
        if self._signed_before:
            self._waiting.append((page, annotation))
        else:
            annotation.Subtype, annotation.F = Name.Stamp, _FIXED | int(AnnotationFlag.read_only)
            self._update.add_annotation(page, annotation)

    def _new_annotation(self, area: InkArea, content: str) -> Object:
        box = area.frame
        xs, ys = zip(_on_page(area, box.left, box.top), _on_page(area, box.right, box.bottom), strict=True)
        rect = min(xs), min(ys), max(xs), max(ys)
        return _annotation(self._pdf, rect, self._appearance(area, rect, content, None))

    def _appearance(self, area: InkArea, rect: Rect, content: str, beneath: Object | None) -> Object:
        """`beneath` is what the widget showed so far, such as its frame."""
        (left, bottom, right, top), box, (a, b, c, d, _, _) = rect, area.frame, area.to_page
        x, y = _on_page(area, box.left, box.bottom)
        upright = f"{a:f} {b:f} {-c:f} {-d:f} {x - left:.3f} {y - bottom:.3f} cm\n"
        ground = _white(box.width, box.height) if area.dark else ""
        return self._stream(right - left, top - bottom, "", beneath, upright + ground + content)

    def _stream(self, width: float, height: float, under: str, other: Object | None, over: str) -> Object:
        """An appearance that has another between two layers of its own."""
        painter, others = self._painter, {}
        if other is not None and (fitting := _fitting(other, width, height)):
            # A painter makes equal streams only once, and this one has a resource of its own.
            painter, others, under = Painter(self._pdf), {"/Other": other}, f"{under}q {fitting} cm /Other Do Q\n"
        stream = painter.stream(under + over, (0, 0, round(width, 3), round(height, 3)))
        stream.Resources.Font, stream.Resources.XObject = lettering.resources().Font, Dictionary(others)
        return stream


def _white(width: float, height: float) -> str:
    return f"q 1 g 0 0 {width:.2f} {height:.2f} re f Q\n"


def _annotation(pdf: pikepdf.Pdf, rect: Rect, appearance: Object | None) -> Object:
    corners = [round(each, 3) for each in rect]
    return pdf.make_indirect(Dictionary(Type=Name.Annot, Rect=corners, F=_FIXED, AP=Dictionary(N=appearance)))


def _fitting(appearance: Object, width: float, height: float) -> str | None:
    """The matrix by which a reader stretches an appearance over its widget."""
    corners, matrix = numbers(appearance.get("/BBox")), numbers(appearance.get("/Matrix"))
    if appearance.get("/Subtype") != Name.Form:
        return None
    box = (pikepdf.Matrix(*matrix) if len(matrix) == 6 else pikepdf.Matrix()).transform(pikepdf.Rectangle(*corners))
    if not (box.width and box.height):
        return None
    across, up = width / box.width, height / box.height
    return f"{across:f} 0 0 {up:f} {-box.llx * across:f} {-box.lly * up:f}"


def _on_page(area: InkArea, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = area.to_page
    return a * x + c * y + e, b * x + d * y + f
