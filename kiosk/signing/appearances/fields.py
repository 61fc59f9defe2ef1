"""Draws a form's widgets as the form describes them: frame, colours, font, alignment and value."""

import math
from dataclasses import replace

from pikepdf import Dictionary, FormFieldFlag, Name, Object, Stream

from kiosk.outcomes import quoted
from kiosk.signing.appearances import existing
from kiosk.signing.appearances import operators as op
from kiosk.signing.appearances.painter import Painter
from kiosk.signing.forms import layout
from kiosk.signing.forms.model import TextArea
from kiosk.signing.forms.widgets import OFF, FormWidget
from kiosk.signing.pdf_objects import entry, number, text_of
from kiosk.signing.refusal import Refusal

SMALLEST_SIZE = 3.0
"""For a value that came with the file, which is shown whole at any size that zooming makes legible."""
_ANY_SIZE = 0.1
_LIST_SIZE = 12.0
_LOWEST_FIELD = 8.0
_SELECTED = (0.6, 0.757, 0.855)  # as Acrobat marks a list's choices
_DINGBATS = str.maketrans("345678lnuH", "✓✔✕✖✗✘●■◆★")
_PASTED_BULLETS = str.maketrans("\uf0b7\uf0a7", "•▪")  # Word's, which only its own symbol fonts have
_STAR = [
    (0.5 + reach * math.sin(at * math.pi / 5), 0.5 + reach * math.cos(at * math.pi / 5))
    for at, reach in enumerate((0.4, 0.16) * 5)
]
# By the letter of ZapfDingbats that the form asks for, in a square of size 1. As paths they need no font.
_MARKS = {
    "4": f"0.13 w 1 J 1 j {op.path([(0.2, 0.48), (0.42, 0.24), (0.8, 0.78)])}S",
    "8": f"0.12 w 1 J {op.path([(0.22, 0.22), (0.78, 0.78)])}{op.path([(0.22, 0.78), (0.78, 0.22)])}S",
    "l": f"{op.ellipse((0.25, 0.25, 0.75, 0.75))}f",
    "n": f"{op.rectangle((0.25, 0.25, 0.75, 0.75))}f",
    "u": f"{op.path([(0.5, 0.15), (0.85, 0.5), (0.5, 0.85), (0.15, 0.5)])}f",
    "H": f"{op.path(_STAR)}f",
}


def has_frame(widget: FormWidget) -> bool:
    return bool(widget.colour("/BG") or widget.border_width)


def has_no_states(widget: FormWidget) -> bool:
    """A check box with one drawing for both states, which PDFium ignores."""
    return isinstance(entry(widget.annotation, "/AP", "/N"), Stream)


def shown_text(widget: FormWidget) -> str:
    text = _caption(widget) if widget.kind == "button" else widget.text
    if widget.kind == "text" and widget.has(FormFieldFlag.tx_password):
        return layout.masked(text)
    return text and text.translate(_DINGBATS if widget.font[0] in ("ZapfDingbats", "ZaDb") else _PASTED_BULLETS)


def make_legible(widget: FormWidget) -> bool:
    """Heightens an empty field that is too low for its own type and for any legible one. Whether it did."""
    left, bottom, right, top = widget.rect
    if widget.kind != "text" or widget.turn or top - bottom >= _LOWEST_FIELD or has_frame(widget):
        return False
    if widget.area.size <= top - bottom or any(widget.stored) or widget.has(FormFieldFlag.read_only):
        return False
    middle = (bottom + top) / 2
    widget.annotation.Rect = [left, middle - _LOWEST_FIELD / 2, right, middle + _LOWEST_FIELD / 2]
    return True


def draw_value(painter: Painter, widget: FormWidget) -> None:
    """For any widget but a check box or radio button."""
    frame = _frame(widget) or existing.decoration(existing.normal_appearance(widget.annotation), widget.size)
    value = _list(painter, widget) if widget.kind == "list" else _text(painter, widget, shown_text(widget), widget.area)
    widget.annotation.AP = Dictionary(N=_stream(painter, widget, f"{frame}/Tx BMC\n{value}EMC\n"))
    if "/AS" in widget.annotation:
        del widget.annotation.AS


def set_state(painter: Painter, widget: FormWidget, *, on: bool) -> None:
    """Turns a check box or radio button on or off, and draws that state if the form's own drawing shows nothing."""
    annotation, on_state = widget.annotation, widget.on_state
    when_on, when_off = (existing.normal_appearance(annotation, state) for state in (text_of(on_state), OFF))
    if has_no_states(widget):  # its one drawing is of the state that it came in
        only = existing.normal_appearance(annotation)
        when_on, when_off = (only, None) if widget.is_on else (None, only)
    lacks_frame = has_frame(widget) and not existing.paints(when_off)
    if has_no_states(widget) or (not existing.paints(when_on) if on else lacks_frame or when_off is None):
        frame = _frame(widget) or existing.decoration(when_off, widget.size)
        states = Dictionary()
        states[on_state] = when_on if existing.paints(when_on) else _stream(painter, widget, frame + _mark(widget))
        states.Off = _stream(painter, widget, _frame(widget)) if when_off is None or lacks_frame else when_off
        annotation.AP = Dictionary(N=states)
    annotation.AS = on_state if on else Name.Off


def _stream(painter: Painter, widget: FormWidget, content: str) -> Object:
    left, bottom, right, top = widget.rect
    box = (0, 0, round(right - left, 3), round(top - bottom, 3))
    return painter.stream((op.turned(widget.turn, box) if widget.turn else "") + content, box)


def _caption(widget: FormWidget) -> str:
    return text_of(entry(widget.annotation, "/MK", "/CA"))


def _ink(widget: FormWidget) -> op.Colour:
    return op.text_colour(text_of(widget.setting("/DA")))


def _frame(widget: FormWidget) -> str:
    if not has_frame(widget):
        return ""
    (width, height), line, style = widget.size, widget.border_width, widget.border_style
    box, outline, operators = (0.0, 0.0, width, height), op.rectangle, ""
    if is_round := widget.kind == "radio" and _caption(widget) in ("", "l"):
        spare_x, spare_y = max(width - height, 0) / 2, max(height - width, 0) / 2
        box, outline = (spare_x, spare_y, width - spare_x, height - spare_y), op.ellipse
    if background := widget.colour("/BG"):
        operators += f"{op.fill_colour(background)}{outline(box)}f\n"
    if line:
        edge = op.path([(0, line / 2), (width, line / 2)]) if style == "U" else outline(op.inset(box, line / 2))
        cells = min(widget.area.cells, int(width))
        edge += "".join(op.path([(width * at / cells, 0), (width * at / cells, height)]) for at in range(1, cells))
        operators += f"{op.stroke_colour(widget.colour('/BC'))}{op.written(line)} w {op.dashes(widget.annotation)}"
        operators += f"{edge}S\n"
    if line and style in ("B", "I") and not is_round:
        left, bottom, right, top = op.inset(box, 1.5 * line)
        upper, lower = (1, 0.5) if style == "B" else (0.5, 0.75)
        operators += f"{upper} G {op.path([(left, bottom), (left, top), (right, top)])}S\n"
        operators += f"{lower} G {op.path([(left, bottom), (right, bottom), (right, top)])}S\n"
    return f"q {operators}Q\n"


def _mark(widget: FormWidget) -> str:
    (width, height), colour = widget.size, _ink(widget)
    side = min(width, height)
    square = op.written(side, 0, 0, side, (width - side) / 2, (height - side) / 2)
    mark = _MARKS.get(_caption(widget), _MARKS["l" if widget.kind == "radio" else "4"])
    return f"q {op.fill_colour(colour)}{op.stroke_colour(colour)}{square} cm {mark} Q\n"


def _text(painter: Painter, widget: FormWidget, text: str, area: TextArea) -> str:
    if not text or not all(widget.size):
        return ""
    # Neither a form's own options nor a hidden widget is checked for room beforehand.
    smallest = SMALLEST_SIZE if widget.kind == "text" and widget.is_seen else _ANY_SIZE
    fitted = layout.fitted(text, area, smallest)
    if not fitted:  # too long for its cells, or for one line
        area = replace(area, cells=0, multiline=True)
        fitted = layout.fitted(text, area, smallest)
    if not fitted:
        raise Refusal(f"cannot be shown truly, as field {quoted(widget.name)} holds more text than it has room for")
    if layout.missing_letter(text):
        raise Refusal(f"cannot be shown truly, as none of the station's fonts has the script of {quoted(widget.name)}")
    width, height = widget.size
    alignment = 0.5 if widget.kind == "button" else _alignment(widget)
    lettering = painter.text(fitted, area, (width - area.width) / 2, (height + area.height) / 2, alignment)
    return f"q {op.fill_colour(_ink(widget))}{lettering}Q\n"


def _alignment(widget: FormWidget) -> float:
    return min(max(number(widget.setting("/Q")), 0), 2) / 2


def _list(painter: Painter, widget: FormWidget) -> str:
    """The options, scrolled so that every chosen one shows. Where no scrolling does that, the chosen ones alone."""
    area, options, stored = widget.area, widget.options, set(filter(None, widget.stored))
    chosen = [at for at, option in enumerate(options) if stored & {option.stored, option.label}]
    row = replace(area, height=min((area.size or _LIST_SIZE) * layout.LEADING, area.height))
    count = int(area.height / row.height) if row.height > 0 else 0
    if len(chosen) < len(stored) or (chosen and chosen[-1] - chosen[0] >= count):
        return _text(painter, widget, widget.text, replace(area, multiline=True))
    first = max(int(number(widget.setting("/TI"))), 0)
    if chosen:
        first = min(max(first, chosen[-1] - count + 1), chosen[0])
    width, height = widget.size
    operators, edge = "", (height - area.height) / 2
    for at, option in list(enumerate(options))[first : first + count]:
        top = height - edge - (at - first) * row.height
        if at in chosen:
            operators += f"{op.fill_colour(_SELECTED)}{op.rectangle((edge, top - row.height, width - edge, top))}f\n"
        if fitted := layout.fitted(option.label, row, _ANY_SIZE):
            operators += op.fill_colour(_ink(widget))
            operators += painter.text(fitted, row, (width - area.width) / 2, top, _alignment(widget))
    return f"q {operators}Q\n"
