"""Checks an agent's values and a person's answers against their fields. No message repeats what was given."""

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal

from kiosk.outcomes import Code, StepFailed, quoted
from kiosk.signing.forms.dates import DateFormat
from kiosk.signing.forms.formats import EmailFormat, Format, MaskFormat, NumberFormat
from kiosk.signing.forms.model import Field, Form, Value
from kiosk.signing.plain_text import plain

MAX_TEXT = 20_000
_MOST_LISTED = 20
_SURE_TO_BE_LISTED = 5
_MOST_PROBLEMS = 5
_NAME_LIMIT = 200
_TICKS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "": False}
_DATE_IN_LABEL = re.compile(r"\b(?:(?:yyyy|yy|mm|dd)[ ./-]?){2}(?:yyyy|yy|mm|dd)\b", re.IGNORECASE)

ProblemCode = Literal[
    "locked", "not_text", "not_tick", "not_choice", "too_long", "no_room", "no_letter",
    "not_date", "not_number", "not_phone", "not_email", "not_mask",
]  # fmt: skip


@dataclass(frozen=True)
class Problem:
    code: ProblemCode
    advice: str
    """English, and goes on from "Field 'x' …"."""
    limit: int | None = None
    """For `too_long` and `no_room`: how many characters would fit."""
    example: str | None = None
    """For the codes of formats: a value that would fit. For `no_letter`: the letter."""


def check(field: Field, given: object) -> Value | Problem:
    """The value as the page will show it, or why the field cannot take it. A checked value passes unchanged.

    An empty value clears the field. Call `load_fonts` first, off the screen's thread; a check then takes well under
    a millisecond a line.
    """
    if field.locked:
        return Problem("locked", "is locked by an earlier signature; leave it out")
    if field.type == "check":
        tick = _TICKS.get(given.strip().lower()) if isinstance(given, str) else given
        return tick if isinstance(tick, bool) else Problem("not_tick", "is a check box; give true or false")
    if isinstance(given, int | float) and not isinstance(given, bool):
        given = f"{Decimal(str(given)):f}"
        if isinstance(field.format, NumberFormat):
            given = given.replace(".", field.format.point)
    return _choice(field, given) if field.type == "choice" else _text(field, given)


def check_values(form: Form, values: Mapping[str, object]) -> dict[str, Value]:
    """An agent's values, checked. Raises `invalid_args` with what would fit."""
    checked: dict[str, Value] = {}
    faults: list[str] = []
    for name, given in values.items():
        if len(faults) == _MOST_PROBLEMS:
            break
        if name not in form.by_name:
            faults.append(unknown_field(form, name))
        elif isinstance(value := check(form.by_name[name], given), Problem):
            faults.append(f"Field {quoted(name, _NAME_LIMIT)} {value.advice}.")
        else:
            checked[name] = value
    if faults:
        raise StepFailed(Code.INVALID_ARGS, " ".join(faults))
    return checked


def unknown_field(form: Form, name: str) -> str:
    """A sentence for the agent, with the names that it may have meant."""
    start = f"The document has no field {quoted(name, _NAME_LIMIT)} that can be filled in"
    wanted = name[:_NAME_LIMIT].casefold()
    names = [field.name for field in form.fields if not field.locked]
    near = [field.name for field in form.fields if wanted in field.name.casefold() or wanted == field.label.casefold()]
    if near := near[:3] or difflib.get_close_matches(name[:_NAME_LIMIT], names):
        return f"{start}; the nearest names are {_listed(near)}, and describe_document lists all."
    return f"{start}; its fields are {_listed(names)}." if names else f"{start}, nor any other."


def date_text(field: Field, day: date) -> str:
    """A day in the pattern that the field declares or its label asks for, and otherwise as in ISO 8601."""
    if isinstance(field.format, DateFormat):
        pattern = field.format.pattern
    elif asked := _DATE_IN_LABEL.search(field.label):
        pattern = asked[0].lower()
    else:
        pattern = "yyyy-mm-dd"
    text = DateFormat(pattern).write(datetime.combine(day, time()))
    return _within_length(field, text)


def load_fonts(form: Form) -> None:
    """Does the slow part of the first `check` now: it loads HarfBuzz and asks fontconfig for the form's fonts."""
    from kiosk.signing.forms import layout

    for area in {
        widget.area.font: widget.area for each in form.fields for widget in each.widgets if widget.area
    }.values():
        layout.fitted("a", area)


def _choice(field: Field, given: object) -> Value | Problem:
    if isinstance(given, bool):
        given = "yes" if given else "no"
    if field.editable and isinstance(given, str) and _label(field, given) is None:
        return _text(field, given)
    wanted = [each for each in (given if isinstance(given, list | tuple) else [given]) if each != ""]
    labels = {_label(field, each) if isinstance(each, str) else None for each in wanted}
    if None in labels or (len(labels) > 1 and not field.multiple):
        how_many = "a list of any" if field.multiple else "one"
        unknown = (each for each in wanted if isinstance(each, str) and _label(field, each) is None)
        offered = _nearest_first([choice.label for choice in field.choices], next(unknown, ""))
        return Problem("not_choice", f"takes {how_many} of {_listed(offered)}")
    picked = tuple(choice.label for choice in field.choices if choice.label in labels)
    return picked if field.multiple else "".join(picked)


def _nearest_first(labels: list[str], text: str) -> list[str]:
    """Only the start of a long list reaches the agent."""
    if len(labels) <= _SURE_TO_BE_LISTED:
        return labels
    wanted = text[:_NAME_LIMIT].casefold()
    return sorted(labels, key=lambda each: -difflib.SequenceMatcher(None, wanted, each.casefold()).ratio())


def _label(field: Field, text: str) -> str | None:
    """What the person reads comes before what the file stores, and an exact match before another letter case."""
    for fold in (str, lambda each: plain(each).casefold()):
        for names in ([each.label for each in field.choices], [each.stored for each in field.choices]):
            matches = [each.label for each, name in zip(field.choices, names, strict=True) if fold(name) == fold(text)]
            if len(matches) == 1:
                return matches[0]
    return None


def _text(field: Field, given: object) -> str | Problem:
    if not isinstance(given, str):
        return Problem("not_text", "takes text")
    limit = field.max_length or MAX_TEXT
    too_long = Problem("too_long", f"takes at most {limit:,} characters", limit)
    if len(given) > MAX_TEXT:
        return too_long
    text = "\n".join(map(plain, given.strip().splitlines())) if field.multiline else plain(given)
    if text and field.format:
        digits = "".join(str(unicodedata.decimal(letter, letter)) for letter in text)
        if (formatted := field.format.read(digits)) is None:
            return _not_of_format(field.format)
        text = _within_length(field, formatted)
    # A length limit counts what is typed, and not the currency sign and separators that a number is shown with.
    counted = re.sub(r"[^\d]", "", text) if isinstance(field.format, NumberFormat) and not field.comb else text
    return too_long if len(counted) > limit else _room_problem(field, text) or text


def _within_length(field: Field, text: str) -> str:
    """A date or a phone number drops its separators where the field has room for its digits alone."""
    if field.max_length and len(text) > field.max_length and not isinstance(field.format, NumberFormat | EmailFormat):
        return re.sub(r"[ ()./:-]", "", text)
    return text


def _not_of_format(format: Format) -> Problem:
    code: ProblemCode
    if isinstance(format, DateFormat):
        code, kind = "not_date", f"a real date or time as {format.pattern}"
    elif isinstance(format, NumberFormat):
        code, kind = "not_number", f"a number with at most {format.decimals} decimal places"
        for words, bound in (("at least", format.least), ("at most", format.most)):
            kind += "" if bound is None else f", {words} {format.write(bound)}"
    elif isinstance(format, MaskFormat):
        code, kind = ("not_phone", "a phone number") if format.kind == "phone" else ("not_mask", "a fixed pattern")
    else:
        code, kind = "not_email", "an e-mail address"
    return Problem(code, f"takes {kind}, such as {quoted(format.example)}", example=format.example)


def _room_problem(field: Field, text: str) -> Problem | None:
    from kiosk.signing.forms import layout  # here, so that the station starts without HarfBuzz

    shown = layout.masked(text) if field.password else text
    if letter := layout.missing_letter(shown):
        return Problem("no_letter", "was given a character that none of the station's fonts has", example=letter)
    areas = {widget.area for widget in field.widgets if widget.area}
    if counts := [layout.fitting_length(shown, area) for area in areas if not layout.fitted(shown, area)]:
        return Problem("no_room", f"has room for only about {min(counts):,} characters of this text", min(counts))
    return None


def _listed(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_LISTED
    return ", ".join(quoted(name, 100) for name in names[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
