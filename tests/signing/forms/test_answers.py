import subprocess
import sys
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.outcomes import Code, StepFailed
from kiosk.signing.forms.answers import Problem, check, check_values, date_text
from kiosk.signing.forms.dates import DateFormat
from kiosk.signing.forms.formats import EmailFormat, MaskFormat, NumberFormat
from kiosk.signing.forms.model import Choice, Entry, Field, Form, TextArea, Widget
from kiosk.signing.geometry import Box


def field(name="name", type="text", area=TextArea(200, 14, "Helv", 10), **others):  # noqa: B008
    return Field(name, name, type, (Widget(0, Box(0, 0, 1, 1), area),), **others)


def outcome(field, given):
    value = check(field, given)
    if isinstance(value, Problem):
        return value.code
    assert check(field, value) == value
    return value


DOLLARS, EUROS = NumberFormat(2, ",", ".", "$"), NumberFormat(2, ".", ",", suffix=" €")
PERCENT = NumberFormat(1, suffix="%", percent=True)
PHONE = MaskFormat("phone", ("(999) 999-9999", "999-9999"))


@pytest.mark.parametrize(
    ("format", "given", "expected"),
    [
        (DateFormat("mm/dd/yyyy"), "1980-03-04", "03/04/1980"),
        (DateFormat("mm/dd/yyyy"), "3-4-1980", "03/04/1980"),
        (DateFormat("mm/dd/yyyy"), "03041980", "03/04/1980"),
        (DateFormat("mm/dd/yyyy"), "3/4/80", "not_date"),
        (DateFormat("mm/dd/yyyy"), "24/12/1980", "not_date"),
        (DateFormat("dd.mm.yyyy"), "29.2.2023", "not_date"),
        (DateFormat("dd.mm.yyyy"), "٤.٣.١٩٨٠", "04.03.1980"),
        (DateFormat("d-mmm-yy"), "1980-03-04", "4-Mar-80"),
        (DateFormat("dddd, mmmm d, yyyy"), "march 4th 1980", "Tuesday, March 4, 1980"),
        (DateFormat("yyyymmdd"), "1980-03-04", "19800304"),
        (DateFormat("h:MM tt"), "12.05 AM", "12:05 am"),
        (DateFormat("HH:MM"), "25:00", "not_date"),
        (DOLLARS, "1234.5", "$1,234.50"),
        (DOLLARS, "-1,234", "-$1,234.00"),
        (DOLLARS, "12,5", "$12.50"),
        (DOLLARS, "1.005", "not_number"),
        (DOLLARS, "1.000", "not_number"),
        (DOLLARS, "NaN", "not_number"),
        (EUROS, "1.234", "1.234,00 €"),
        (EUROS, "1,000", "not_number"),
        (EUROS, 1234.5, "1.234,50 €"),
        (PERCENT, "15", "15.0%"),
        (NumberFormat(least=Decimal(1), most=Decimal(10)), "11", "not_number"),
        (PHONE, "555.010.0142", "(555) 010-0142"),
        (PHONE, "555 0142", "555-0142"),
        (PHONE, "+44 20 7946 0000", "+44 20 7946 0000"),
        (PHONE, "12", "not_phone"),
        (MaskFormat("mask", ("AA-99",)), "ab12", "ab-12"),
        (EmailFormat(), "ann@example", "not_email"),
        (EmailFormat(), " ", ""),
    ],
)
def test_formats(format, given, expected):
    assert outcome(field(format=format), given) == expected
    assert format.read(format.example) == format.example


@settings(max_examples=60, derandomize=True)
@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([DOLLARS, EUROS, replace(DOLLARS, brackets=True)]))
def test_the_file_holds_the_amount_that_is_shown(amount, format):
    form = Form((field(format=format),))
    (entry,) = form.entries(check_values(form, {"name": format.write(amount)}))
    assert Decimal(entry.stored) == amount


def test_a_choice_is_what_the_person_reads():
    rating = field(type="choice", choices=tuple(Choice(str(at + 1), str(at)) for at in range(3)))
    assert Form((rating,)).entries({"name": outcome(rating, 2)}) == (Entry("name", "1"),)
    states = field(type="choice", choices=(Choice("Ohio", "OH"), Choice("Utah", "UT")))
    assert [outcome(states, each) for each in ("utah", "OH", "Iowa", ["OH", "UT"], None)] == [
        "Utah", "Ohio", "not_choice", "not_choice", "not_choice"
    ]  # fmt: skip
    assert outcome(replace(states, multiple=True), ["UT", "Ohio"]) == ("Ohio", "Utah")
    assert outcome(replace(states, editable=True), "Iowa") == "Iowa"


def test_the_refusal_of_a_choice_starts_with_the_nearest_of_a_long_list():
    labels = [*(f"Country {number}" for number in range(200)), "United States"]
    form = Form((field(type="choice", choices=tuple(Choice(each, each) for each in labels)),))
    with pytest.raises(StepFailed, match="takes one of 'United States', "):
        check_values(form, {"name": "United States of America"})


def test_each_type_takes_its_own_kind_of_value():
    assert [outcome(field(type="check"), each) for each in (True, "No", "maybe")] == [True, False, "not_tick"]
    assert [outcome(field(), each) for each in (True, None, 7, " a\0\n b ")] == ["not_text", "not_text", "7", "a b"]
    assert outcome(field(locked=True), "a") == "locked"


def test_text_that_cannot_fit_is_refused_with_the_length_that_can():
    text = "Wolfeschlegelstein " * 9
    problem = check(field(), text)
    assert problem.code == "no_room" and text[:9] not in problem.advice
    assert outcome(field(), text[: problem.limit]) != "no_room" == outcome(field(), text[: problem.limit + 2])
    assert outcome(field(area=TextArea(200, 60, "Helv", 10, multiline=True), multiline=True), text) == text.strip()
    assert outcome(field(max_length=3), "abcd") == "too_long"
    assert outcome(field(), "\U0002a6d0") == "no_letter"


def test_a_date_drops_its_separators_to_fit_a_comb():
    assert outcome(field(format=DateFormat("dd/mm/yyyy"), max_length=8, comb=True), "4/3/1980") == "04031980"


def test_the_day_of_signing_follows_the_field():
    fields = field(), field(format=DateFormat("m/d/yy")), field("DATE SIGNED (YYYYMMDD)")
    assert [date_text(each, date(2027, 1, 4)) for each in fields] == ["2027-01-04", "1/4/27", "20270104"]


def test_the_agent_hears_of_each_fault_and_what_would_fit():
    form = Form((field("page1.surname"), field("contact", "choice", choices=(Choice("Post", "0"),))))
    with pytest.raises(StepFailed) as failure:
        check_values(form, {"surname": "Example", "contact": "Pigeon"})
    assert failure.value.code == Code.INVALID_ARGS and "Example" not in failure.value.reason
    assert all(words in failure.value.reason for words in ("'surname'", "'page1.surname'", "'contact'", "'Post'"))


def test_checking_loads_no_pdf_library():
    code = "import sys, kiosk.signing.forms.answers, kiosk.signing.forms.layout; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pikepdf", "pypdfium2", "numpy", "pyhanko"} & set(loaded)
