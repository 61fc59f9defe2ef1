"""Reads the fields that a person can fill in."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby
from typing import NamedTuple

import pikepdf
from pikepdf import FormFieldFlag

from kiosk.signing.forms.dates import DateFormat
from kiosk.signing.forms.formats import EmailFormat, Format, MaskFormat, NumberFormat
from kiosk.signing.forms.headings import PageHeadings, with_contexts
from kiosk.signing.forms.index import FormPart
from kiosk.signing.forms.labels import PageLabels
from kiosk.signing.forms.locks import Locks
from kiosk.signing.forms.model import Choice, Field, Form, Keyboard, Widget
from kiosk.signing.forms.order import in_reading_order
from kiosk.signing.forms.widgets import FormWidget, form_widgets
from kiosk.signing.geometry import Box, Turn, in_rows
from kiosk.signing.pdf_objects import elements, entry, text_of
from kiosk.signing.plain_text import plain
from kiosk.signing.rendering import PdfPages

_FILLABLE = ("text", "combo", "list", "check", "radio")
_LONGEST_LABEL = 500
_SAYS_NOTHING = re.compile(r"(?i)(choice|option|radio|button|value|auswahl|choix|opci[oó]n|item|on)?[\W\d_]*")
# What form editors write when nobody has named a field.
_STOCK_TOOLTIP = re.compile(
    r"(?i)(undefined|text|(text|date|numeric) ?field|check ?box|radio ?button ?(list)?|drop-?down ?(list)?)[ _]?\d*"
)
_PROMPT = re.compile(
    r"(?i)\W*$|\W*(please |bitte |veuillez |por favor,? )?"
    r"(select|choose|pick|(aus)?wählen|sélectionne[rz]|choisi(r|ssez)|selecc?ion[ae]r?|elija|seleziona(re)?|scegli|escolha"
    r"|wybierz|(vui lòng )?chọn|اختر|请选择)\b"
)
_KEYBOARD_WORDS: dict[Keyboard, re.Pattern[str]] = {
    "email": re.compile(r"(?i)\be-?mail|courriel|correo electr"),
    "phone": re.compile(r"(?i)phone\b|\btel[eé]fon|t[eé]l[eé]phone"),
}


class _Shown(NamedTuple):
    widget: FormWidget
    box: Box


def read_form(pdf: pikepdf.Pdf, pages: PdfPages, locks: Locks, part: FormPart | None = None) -> Form:
    """Both are the same file, after `normalise`. The pages need not draw forms."""
    widgets = [each for page in part.pages for each in form_widgets(pdf, page)] if part else list(form_widgets(pdf))
    shown: dict[int, list[_Shown]] = {}
    named: dict[str, list[_Shown]] = {}
    turns: dict[int, Turn] = {}  # labels and order are worked out with the print upright
    for index, group in groupby((each for each in widgets if each.is_seen), key=lambda each: each.page):
        with pages.page(index) as page:
            upright = page.upright()
            placed = [_Shown(widget, upright.displayed(widget.rect)) for widget in group]
            turns[index] = upright.turn
        shown[index] = [each for each in placed if each.box.width and each.box.height]
        for each in chain(*in_rows(shown[index], lambda each: each.box)):
            if _is_for_signers(each.widget, locks) and (name := each.widget.name) and (not part or name in part.names):
                named.setdefault(name, []).append(each)

    @cache
    def labels(index: int) -> PageLabels:
        with pages.page(index) as page:
            return PageLabels(page.turned(turns[index].degrees).words(), [each.box for each in shown[index]])

    @cache
    def headings(index: int) -> PageHeadings:
        return PageHeadings(labels(index), by_page[index])

    fields = (_field(name, places, labels) for name, places in named.items())
    fields = (replace(each, locked=True) if locks.cover(each.name, filled=each.filled) else each for each in fields)
    by_page = {index: list(on_page) for index, on_page in groupby(fields, lambda each: each.page)}
    ordered = [each for index in by_page for each in in_reading_order(by_page[index], partial(headings, index))]
    calculates = bool(elements(entry(pdf.Root, "/AcroForm", "/CO"))) or any(each.script("/C") for each in widgets)
    displayed = (_as_displayed(each, turns) for each in with_contexts(ordered, headings))
    return Form(tuple(displayed), calculates, part.unread if part else frozenset())


def _is_for_signers(widget: FormWidget, locks: Locks) -> bool:
    """A seal makes its signer's answers read-only, an unticked box too. They are still part of what the form holds."""
    if widget.kind not in _FILLABLE:
        return False
    if not widget.has(FormFieldFlag.read_only):
        return True
    return locks.cover(widget.name, filled=False) and (widget.kind in ("check", "radio") or any(widget.stored))


def _as_displayed(field: Field, turns: Mapping[int, Turn]) -> Field:
    if not any(turns[each.page].degrees for each in field.widgets):
        return field
    return replace(field, widgets=tuple(replace(each, box=turns[each.page].undone(each.box)) for each in field.widgets))


def _field(name: str, shown: list[_Shown], labels: Callable[[int], PageLabels]) -> Field:
    first, box = shown[0]
    of_widgets = {text_of(each.widget.annotation.get("/TU")) for each in shown}  # a button's own may name its choice
    tooltip = plain(text_of(first.field.get("/TU")) or (of_widgets.pop() if len(of_widgets) == 1 else ""))
    tooltip = "" if _STOCK_TOOLTIP.fullmatch(tooltip) else tooltip[:_LONGEST_LABEL]
    required = first.has(FormFieldFlag.required)
    if first.kind in ("check", "radio"):
        states = [text_of(each.widget.on_state) for each in shown]
        if len(set(states)) > 1:
            return _group(name, tooltip, shown, states, labels)
        label = tooltip or labels(first.page).of_check_box(box) or _spoken(name)
        widgets = tuple(Widget(each.widget.page, each.box) for each in shown)
        return Field(name, label, "check", widgets, any(each.widget.is_on for each in shown), required)

    label = tooltip or labels(first.page).of_field(box) or _spoken(name)
    widgets = tuple(Widget(each.widget.page, each.box, each.widget.area) for each in shown)
    if first.kind != "text":
        options = {option.stored: plain(option.label) for option in first.options if option.stored.strip()}
        offered = [Choice(text or stored, stored) for stored, text in options.items()]
        # A drop-down often starts with "Select one", which is no answer.
        prompts = [each.stored for each in offered[:1] if first.kind == "combo" and _PROMPT.match(each.label)]
        if choices := _distinct(offered[len(prompts) :]):
            label_of = {choice.stored: choice.label for choice in choices}
            picked = tuple(label_of.get(each, each) for each in first.stored if each.strip() and each not in prompts)
            multiple = first.kind == "list" and first.has(FormFieldFlag.ch_multi_select)
            editable = first.kind == "combo" and first.has(FormFieldFlag.ch_edit)
            value = picked if multiple else "".join(picked[:1])
            return Field(
                name, label, "choice", widgets, value, required, choices=choices, multiple=multiple, editable=editable
            )
    return Field(
        name,
        label,
        "text",
        widgets,
        "\n".join(first.text.splitlines()),
        required,
        multiline=first.area.multiline,
        comb=first.area.cells > 0,
        password=first.has(FormFieldFlag.tx_password),
        max_length=first.max_length,
        format=first.format,
        keyboard=_keyboard(first.format, "" if first.area.multiline else label),
    )


def _group(
    name: str, tooltip: str, shown: list[_Shown], states: list[str], labels: Callable[[int], PageLabels]
) -> Field:
    """Radio buttons, or check boxes that share a name and so exclude each other."""
    buttons: dict[str, _Shown] = {}
    for state, each in zip(states, shown, strict=True):
        buttons.setdefault(state, each)
    first = shown[0].widget
    texts = [plain(each.widget.export_value) for each in buttons.values()]
    boxes = [each.box for each in buttons.values() if each.widget.page == first.page]
    printed = labels(first.page).of_buttons(boxes) if len(boxes) == len(buttons) else None
    # The form's own words for its choices are surer than print that happens to be near.
    if printed and (
        len(set(texts)) < len(texts) or any(len(each) < 2 or _SAYS_NOTHING.fullmatch(each) for each in texts)
    ):
        texts = printed
    choices = _distinct([Choice(text or state, state) for text, state in zip(texts, buttons, strict=True)])
    label_of = {choice.stored: choice.label for choice in choices}
    pairs = list(zip(states, shown, strict=True))
    return Field(
        name,
        tooltip or labels(first.page).of_group(boxes, printed or texts) or _spoken(name),
        "choice",
        tuple(Widget(each.widget.page, each.box, choice=label_of[state]) for state, each in pairs),
        next((label_of[state] for state, each in pairs if each.widget.is_on), ""),
        first.has(FormFieldFlag.required),
        choices=choices,
    )


def _distinct(choices: list[Choice]) -> tuple[Choice, ...]:
    by_label: dict[str, Choice] = {}
    for choice in choices:
        while choice.label in by_label:
            choice = replace(choice, label=f"{choice.label} ({choice.stored})")
        by_label[choice.label] = choice
    return tuple(by_label.values())


def _spoken(name: str) -> str:
    """The last part of a name, for a field with no other label."""
    return plain(re.sub(r"\[\d+\]|_", " ", name.rpartition(".")[2]))[:_LONGEST_LABEL]


def _keyboard(format: Format | None, label: str) -> Keyboard:
    """A label only suggests a keyboard. It never makes the field refuse an answer."""
    match format:
        case DateFormat(pattern):
            return "text" if "t" in pattern else "date"
        case NumberFormat():
            return "number"
        case EmailFormat():
            return "email"
        case MaskFormat(kind, masks):
            return "phone" if kind == "phone" else "text" if set("AOX") & set(masks[0]) else "number"
    return next((keyboard for keyboard, words in _KEYBOARD_WORDS.items() if words.search(label)), "text")
