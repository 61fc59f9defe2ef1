"""A widget in a PDF, with all that it inherits from its field and from the form."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import pikepdf
from pikepdf import Array, FormFieldFlag, Name, Object

from kiosk.signing import pdf_objects
from kiosk.signing.forms.formats import Format, NumberFormat
from kiosk.signing.forms.model import Choice, TextArea
from kiosk.signing.forms.scripts import declared_format
from kiosk.signing.pdf_objects import by_name, elements, entry, items, number, numbers, text_of

Kind = Literal["text", "combo", "list", "check", "radio", "button", "signature", "unknown"]
OFF = "Off"
_FONT = re.compile(r"(/[^\s/]+)\s+(-?\d*\.?\d+)\s+Tf")
_PADDING = 2.0


def form_widgets(pdf: pikepdf.Pdf, page: int | None = None) -> Iterator["FormWidget"]:
    """Hidden ones too."""
    form = pdf.Root.get("/AcroForm")
    for index, each in enumerate(pdf.pages) if page is None else [(page, pdf.pages[page])]:
        for annotation in items(each.obj.get("/Annots")):
            if pdf_objects.is_widget(annotation):
                yield FormWidget(annotation, index, form)


def font_in(default_appearance: str, resources: Object | None) -> tuple[str, float]:
    """The name and size of the font that a `/DA` string sets."""
    if not (match := _FONT.search(default_appearance)):
        return "", 0
    return text_of(entry(resources, "/Font", match[1], "/BaseFont")) or match[1][1:], abs(float(match[2]))


class FormWidget:
    def __init__(self, annotation: Object, page: int, form: Object | None) -> None:
        self.annotation, self.page, self._form = annotation, page, form
        self._lineage = list(pdf_objects.lineage(annotation))
        self._flags = int(number(self.setting("/Ff")))
        self.kind = self._kind()

    def setting(self, key: str) -> Object | None:
        for each in self._lineage:
            if (value := each.get(key)) is not None:
                return value
        return entry(self._form, key) if key in ("/DA", "/DR", "/Q") else None

    def has(self, flag: FormFieldFlag) -> bool:
        return bool(self._flags & flag.value)

    @property
    def name(self) -> str:
        return ".".join([text_of(part) for each in reversed(self._lineage) if (part := each.get("/T")) is not None])

    @property
    def field(self) -> Object:
        """The dictionary that holds the value."""
        return next((each for each in self._lineage if "/T" in each), self.annotation)

    @property
    def is_seen(self) -> bool:
        left, bottom, right, top = self.rect
        return right > left and top > bottom and not pdf_objects.flags_of(self.annotation) & pdf_objects.UNSEEN

    @cached_property
    def rect(self) -> tuple[float, float, float, float]:
        return pdf_objects.rect_of(self.annotation)

    @cached_property
    def turn(self) -> int:
        return round(number(entry(self.annotation, "/MK", "/R")) / 90) % 4 * 90

    @property
    def size(self) -> tuple[float, float]:
        """Along the text and across it."""
        left, bottom, right, top = self.rect
        return (top - bottom, right - left) if self.turn % 180 else (right - left, top - bottom)

    def colour(self, key: Literal["/BG", "/BC"]) -> list[float]:
        """Of the background or the border. It has no parts if there is none."""
        return numbers(entry(self.annotation, "/MK", key))

    @cached_property
    def border_width(self) -> float:
        return pdf_objects.border_width(self.annotation) if self.colour("/BC") else 0

    @property
    def border_style(self) -> str:
        return text_of(entry(self.annotation, "/BS", "/S"))

    @property
    def max_length(self) -> int | None:
        return max(int(number(self.setting("/MaxLen"))), 0) or None

    @cached_property
    def font(self) -> tuple[str, float]:
        return font_in(text_of(self.setting("/DA")), self.setting("/DR"))

    @cached_property
    def area(self) -> TextArea:
        """It is centred in the widget."""
        width, height = self.size
        inset = min(self.border_width * (2 if self.border_style in ("B", "I") else 1), height / 4, width / 4)
        font, size = self.font
        multiline = self.kind == "text" and self.has(FormFieldFlag.tx_multiline)
        is_comb = self.kind == "text" and self.has(FormFieldFlag.tx_comb) and not multiline
        cells = (self.max_length or 0) if is_comb else 0
        margin = 0 if cells else inset + min(_PADDING, width / 10)
        return TextArea(width - 2 * margin, height - 2 * inset, font, size, multiline, cells)

    def script(self, event: str) -> str:
        return next(filter(None, (text_of(entry(each, "/AA", event, "/JS")) for each in self._lineage)), "")

    @cached_property
    def format(self) -> Format | None:
        if self.kind != "text" or self.setting("/AA") is None:
            return None
        return declared_format(self.script("/F"), self.script("/K"), self.script("/V"))

    @cached_property
    def options(self) -> list[Choice]:
        """An option may store one text and show another."""
        pairs = (elements(option) or [option] for option in elements(self.setting("/Opt")))
        return [Choice(label=text_of(pair[-1]), stored=text_of(pair[0])) for pair in pairs]

    @property
    def stored(self) -> list[str]:
        """The value, or each of a list's values."""
        value = self.setting("/V")
        if isinstance(value, Array):
            return [text_of(each) for each in elements(value)]
        if value is None and self.kind == "list":
            picked = numbers(self.setting("/I"))
            return [option.stored for at, option in enumerate(self.options) if at in picked]
        if value is None and self.kind == "text" and (rich_text := self.setting("/RV")) is not None:
            return [pdf_objects.rich_text_of(rich_text)]
        return [text_of(value)]

    @property
    def text(self) -> str:
        """The value in words: formatted, or as its option's label."""
        stored = self.stored
        if self.kind != "text":
            labels = {option.stored: option.label for option in self.options} if any(stored) else {}
            return ", ".join(labels.get(each, each) for each in stored).strip()
        text = "\n".join(stored).rstrip()
        shown = self.format.shown(text) if self.format and text else text
        too_long = self.max_length and len(shown) > self.max_length and not isinstance(self.format, NumberFormat)
        return text if too_long else shown

    @cached_property
    def on_state(self) -> Name:
        """The name that this button's field has for a value when this button is on."""
        for key in ("/N", "/D"):
            for text, (name, _) in by_name(entry(self.annotation, "/AP", key)).items():
                if text != OFF:
                    return name
        for state in (self.annotation.get("/AS"), self.setting("/V") if self.kind == "check" else None):
            if isinstance(state, Name) and text_of(state) not in (OFF, ""):
                return state
        return Name.Yes if self.kind == "check" else Name(f"/{self._position}")

    @property
    def export_value(self) -> str:
        """What a button stands for, where the field lists that apart from the names of its states."""
        options = self.options
        return options[self._position].stored if options and self._position < len(options) else text_of(self.on_state)

    @property
    def is_on(self) -> bool:
        """Programs that fill in forms often set only the value or only the state, so either one turns it on."""
        state, value = text_of(self.on_state), text_of(self.setting("/V")).removeprefix("/")
        if value not in (OFF, ""):
            if value == state or (value == self.export_value and not value.isdigit()):
                return True
            if len(items(self.field.get("/Kids"))) > 1 and isinstance(self.setting("/V"), Name):
                return False
        return text_of(self.annotation.get("/AS")) == state

    @cached_property
    def _position(self) -> int:
        siblings = items(self.field.get("/Kids"))
        return next((at for at, each in enumerate(siblings) if each.objgen == self.annotation.objgen), 0)

    def _kind(self) -> Kind:
        match text_of(self.setting("/FT")):
            case "Tx":
                return "text"
            case "Ch":
                return "combo" if self.has(FormFieldFlag.ch_combo) else "list"
            case "Btn" if self.has(FormFieldFlag.btn_pushbutton):
                return "button"
            case "Btn":
                return "radio" if self.has(FormFieldFlag.btn_radio) else "check"
            case "Sig":
                return "signature"
        return "unknown"
