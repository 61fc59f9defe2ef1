"""Makes every reader draw the same pages, so that what is sealed is what was shown."""

import pikepdf
from pikepdf import Name, Object

from kiosk.signing import pdf_objects
from kiosk.signing.appearances import agreement, existing, fields, markup, visibility
from kiosk.signing.appearances.painter import Painter
from kiosk.signing.forms.widgets import OFF, FormWidget
from kiosk.signing.pdf_objects import entry, text_of
from kiosk.signing.refusal import Refusal

_PLAYED = ("3D", "Movie", "RichMedia")
_NOT_FOR_PAPER = ("Widget", "Link", "Popup", "Text", "FileAttachment", "Sound", "Screen", *_PLAYED)


def normalise(pdf: pikepdf.Pdf, widgets: list[FormWidget], *, signed: bool) -> list[Object]:
    """Returns the existing objects that it changed, or raises `Refusal` if the file cannot be shown truly.

    `widgets` are all of its own, once its tree of fields is sound.

    In a signed file it changes only the appearances of a form that leaves them to the reader, who would otherwise draw
    the new signature's field empty too. `complete_for_display` does the rest.
    """
    _check_contents(pdf)
    left_to_reader = bool(entry(pdf.Root, "/AcroForm", "/NeedAppearances"))
    if signed and not left_to_reader:
        return []
    changed: list[Object] = []
    with Painter(pdf) as painter:
        if not signed:
            changed += _complete_pages(pdf, painter, widgets)
        seen = [widget for widget in widgets if widget.is_seen]
        drawn = [each for each in seen if _is_undrawn(each, left_to_reader=left_to_reader, signed=signed)]
        undrawn = set(drawn)
        drawn += agreement.outdated([each for each in seen if each not in undrawn])
        changed += _draw(painter, drawn)
    if not signed:
        changed += _agree_with_states(seen)
        changed += [each.annotation for each in seen if fields.make_legible(each)]
        changed += [each.annotation for each in seen if _has_value(each) and visibility.print_too(each.annotation)]
    if left_to_reader:
        del pdf.Root.AcroForm.NeedAppearances
        changed.append(pdf.Root.AcroForm if pdf.Root.AcroForm.is_indirect else pdf.Root)
    return changed


def complete_for_display(pdf: pikepdf.Pdf, widgets: list[FormWidget]) -> bool:
    """Draws what other readers would draw in a signed file, but cannot be added to it. Whether there was any.

    The result is for showing only, as it has changes that the earlier signatures forbid.
    """
    with Painter(pdf) as painter:
        changed = _complete_pages(pdf, painter, widgets)
        changed += _draw(painter, agreement.check_signed(pdf, widgets))
        bare = [each for each in widgets if each.is_seen and existing.normal_appearance(each.annotation) is None]
        changed += _draw(painter, [each for each in bare if _has_value(each)])
    return bool(changed)


def _check_contents(pdf: pikepdf.Pdf) -> None:
    """PDFium draws a page whose content it cannot unpack as blank paper, and reports nothing."""
    for number, page in enumerate(pdf.pages, 1):
        contents = page.obj.get("/Contents")
        try:
            for stream in [contents, *pdf_objects.elements(contents)]:
                if isinstance(stream, pikepdf.Stream):
                    stream.get_stream_buffer()
        except pikepdf.PdfError:
            raise Refusal(f"cannot be shown truly, as page {number} is damaged") from None


def _complete_pages(pdf: pikepdf.Pdf, painter: Painter, widgets: list[FormWidget]) -> list[Object]:
    changed = visibility.show_layers(pdf) + visibility.hide_with_layers(pdf) + visibility.put_fields_on_top(pdf)
    changed += visibility.show_print_only_widgets(widgets)
    for page, annotation in pdf_objects.annotations(pdf):
        if (kind := text_of(annotation.get("/Subtype"))) == "Widget":
            continue
        touched = visibility.show_if_print_only(annotation)
        if pdf_objects.flags_of(annotation) & pdf_objects.UNSEEN:
            continue
        touched |= markup.outline_marked_text(annotation)
        if existing.normal_appearance(annotation) is None:
            if kind in _PLAYED:
                raise Refusal(f"cannot be shown truly, as page {page + 1} holds a film or a 3D model")
            if markup.can_draw(annotation):
                markup.draw(painter, annotation, page)
                touched = True
        if (kind not in _NOT_FOR_PAPER and visibility.print_too(annotation)) or touched:
            changed.append(annotation)
    return changed


def _is_toggle(widget: FormWidget) -> bool:
    return widget.kind in ("check", "radio")


def _has_value(widget: FormWidget) -> bool:
    return widget.is_on if _is_toggle(widget) else widget.kind in ("text", "combo", "list") and any(widget.stored)


def _is_undrawn(widget: FormWidget, *, left_to_reader: bool, signed: bool) -> bool:
    """Whether some reader would draw more than the widget's appearance has."""
    appearance = existing.normal_appearance(widget.annotation)
    if _is_toggle(widget):
        if fields.has_no_states(widget):
            return not signed
        state = text_of(widget.annotation.get("/AS")) or OFF
        if widget.is_on:
            return state != text_of(widget.on_state) or not existing.paints(appearance)
        if state != OFF:
            return True
    elif widget.kind in ("signature", "unknown"):
        return not signed and appearance is None and widget.setting("/V") is None and fields.has_frame(widget)
    elif widget.kind == "list" or fields.shown_text(widget):
        is_styled = widget.kind == "button" or widget.setting("/RV") is not None  # which the station cannot draw
        redraws = left_to_reader and not is_styled and (widget.kind == "list" or not signed)
        is_blank = appearance is None if widget.kind == "button" else not existing.paints(appearance)
        return redraws or is_blank
    elif left_to_reader and widget.kind != "button" and existing.shows_text(appearance):
        return True  # a value that has been cleared
    # PDFium draws an outline or an arrow for an empty field without an appearance, unless it is a text field. A widget
    # that is apart from its field may not get one once the file is signed, and readers would then draw its value.
    if appearance is None and not signed and (widget.kind != "text" or "/T" not in widget.annotation):
        return True
    return (appearance is None or (left_to_reader and not existing.paints(appearance))) and fields.has_frame(widget)


def _draw(painter: Painter, widgets: list[FormWidget]) -> list[Object]:
    for widget in widgets:
        if _is_toggle(widget):
            fields.set_state(painter, widget, on=widget.is_on)
        else:
            fields.draw_value(painter, widget)
    return [widget.annotation for widget in widgets]


def _agree_with_states(widgets: list[FormWidget]) -> list[Object]:
    """Gives a field the value of its button that is on, so that the file holds what it shows."""
    changed = []
    for widget in widgets:
        if _is_toggle(widget) and widget.is_on:
            value = widget.setting("/V")
            if not isinstance(value, Name) or value != widget.on_state:
                widget.field.V = widget.on_state
                changed.append(widget.field)
    return changed
