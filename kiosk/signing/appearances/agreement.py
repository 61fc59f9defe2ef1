"""Whether a field's appearance says what the field holds."""

import pikepdf
from pikepdf import FormFieldFlag, Object

from kiosk.outcomes import quoted
from kiosk.signing import pdf_objects
from kiosk.signing.appearances import existing, fields
from kiosk.signing.forms.widgets import OFF, FormWidget
from kiosk.signing.pdf_objects import by_name, entry, rect_of, text_of
from kiosk.signing.places.annotations import OVERLAY_KEY
from kiosk.signing.refusal import Refusal


def outdated(widgets: list[FormWidget]) -> dict[FormWidget, str]:
    """Those whose appearance says something else than their value, with what it says."""
    filled = [each for each in widgets if each.kind in ("text", "combo") and any(each.stored)]
    pairs = [(each, stream) for each in filled if (stream := existing.normal_appearance(each.annotation)) is not None]
    expected = [fields.shown_text(widget) for widget, _ in pairs]
    texts = existing.texts_shown([stream for _, stream in pairs], expected)
    return {
        widget: text
        for (widget, _), text, value in zip(pairs, texts, expected, strict=True)
        if not (
            existing.same_text(text, value) or (text.strip() and _has_own_format(widget)) or _is_utf_8_of(widget, text)
        )
    }


def check_signed(pdf: pikepdf.Pdf, widgets: list[FormWidget]) -> list[FormWidget]:
    """Returns those that show only a part of their value, or none of it.

    Raises `Refusal` if one shows another value: the earlier signature covers both, so neither can be put right, and a
    person would sign for one while programs read the other.
    """
    overlaid = {(page, _rounded(each)) for page, each in pdf_objects.annotations(pdf) if OVERLAY_KEY in each}
    seen = [each for each in widgets if each.is_seen and (each.page, _rounded(each.annotation)) not in overlaid]
    drawn = outdated(seen)
    partial = [each for each, text in drawn.items() if _is_part(each, text)]
    wrong = [each for each, text in drawn.items() if not _is_part(each, text) and _contradicts(each, text)]
    if wrong := wrong or [each for each in seen if each.kind in ("check", "radio") and _has_wrong_state(each)]:
        raise Refusal(f"was signed with field {quoted(wrong[0].name)} showing another value than the one it holds")
    return partial


def _rounded(annotation: Object) -> tuple[int, ...]:
    return tuple(round(round(edge, 3)) for edge in rect_of(annotation))


def _is_part(widget: FormWidget, text: str) -> bool:
    """Programs leave out the lines that do not fit."""
    drawn, value = ("".join(each.split()) for each in (text, widget.text))
    if not drawn:
        appearance = existing.normal_appearance(widget.annotation)
        return not existing.paints(appearance) or not existing.shows_text(appearance)
    return widget.area.multiline and value.startswith(drawn)


def _contradicts(widget: FormWidget, text: str) -> bool:
    appearance = existing.normal_appearance(widget.annotation)
    assert appearance is not None
    fonts = (font for _, font in by_name(entry(appearance.get("/Resources"), "/Font")).values())
    if not text.strip() or widget.has(FormFieldFlag.tx_password) or not all(map(_names_its_letters, fonts)):
        return False
    if widget.format:
        drawn, held = widget.format.read(text.strip()), widget.format.read(widget.text)
        return None not in (drawn, held) and drawn != held
    return not any(existing.same_text(text, each) for each in widget.stored)


def _names_its_letters(font: Object) -> bool:
    """Otherwise what is read from it need not be what it draws."""
    if entry(font, "/ToUnicode") is not None:
        return True
    is_simple = text_of(entry(font, "/Subtype")) not in ("Type0", "Type3")
    return is_simple and (entry(font, "/Encoding") is not None or entry(font, "/FontDescriptor") is None)


def _has_wrong_state(widget: FormWidget) -> bool:
    value, state = text_of(widget.setting("/V")).removeprefix("/"), text_of(widget.annotation.get("/AS"))
    if not (value and state) or fields.has_no_states(widget):
        return False
    if state == text_of(widget.on_state):
        return value == OFF or not widget.is_on
    # Of several buttons that stand for one value, only one need be on.
    siblings = pdf_objects.items(widget.field.get("/Kids"))
    return widget.is_on and all(text_of(each.get("/AS")) in (OFF, "") for each in siblings)


def _is_utf_8_of(widget: FormWidget, text: str) -> bool:
    """Some programs draw a value rightly, and store it in UTF-8 without saying so."""
    value = widget.setting("/V")
    return isinstance(value, pikepdf.String) and existing.same_text(text, bytes(value).decode(errors="replace"))


def _has_own_format(widget: FormWidget) -> bool:
    """Its script may rightly show the value in words that the station cannot foresee."""
    return bool(widget.script("/F")) and widget.format is None
