from datetime import date

import pytest

from kiosk.api import Choice, Choose, Phrase, Subject
from kiosk.api.views import AskAccessCode, AskBirthDate, Greeting, WaitingList
from tests.ui.person import at_a_window

pytestmark = pytest.mark.qt


@pytest.fixture
async def person(clock):
    with at_a_window(clock) as person:
        yield person


async def test_a_digit_picks_an_option_and_enter_picks_none(person):
    answer = await person.asked(Choose(Phrase("Which?"), (Phrase("One"), Phrase("Two"))))
    for key in ("Return", "3", "2"):
        assert not answer.done()
        await person.press(key)
    assert answer.result() == 1


async def test_everyone_who_waits_can_be_picked(person):
    answer = await person.asked(WaitingList(tuple(Subject(f"Visitor {n}", "results") for n in range(20))))
    assert not any("results" in text for text in person.texts())
    while (name := "\u2068Visitor 19\u2069") not in person.buttons():
        await person.tap("More names")
    await person.tap(name)
    assert answer.result() == 19


async def test_a_code_is_typed_or_tapped_and_never_shown(person):
    answer = await person.asked(AskAccessCode(False, 3))
    for key in ("Return", "0", "A", "4"):
        await person.press(key)
    await person.tap("7")
    assert "047" not in person.screen.first_field.displayText()
    await person.press("Return")
    assert answer.result() == "047"


@pytest.mark.parametrize(("code", "digits"), [("en", "12311980"), ("de", "31121980"), ("zh", "19801231")])
async def test_a_birth_date_is_asked_in_the_languages_order(person, code, digits):
    person.window.greet(code)
    answer = await person.asked(AskBirthDate(False, 3))
    for digit in digits:
        await person.tap(digit)
    await person.press("Return")
    assert answer.result() == date(1980, 12, 31)


@pytest.mark.parametrize("digits", ["02301980", "123180", "12"])
async def test_what_is_no_date_costs_no_attempt(person, digits):
    answer = await person.asked(AskBirthDate(False, 3))
    for key in (*digits, "Return"):
        await person.press(key)
    assert not answer.done()
    await person.press("Escape")
    assert answer.result() is Choice.DECLINE


async def test_a_check_before_declining_says_why_and_leads_back(person):
    answer = await person.asked(AskAccessCode(False, 3, to_decline=True))
    assert "To decline, first show that it is you." in person.texts()
    await person.tap("Back")
    assert await answer is Choice.DECLINE


async def test_large_text_keeps_the_titles_of_the_options_where_they_fit(clock):
    with at_a_window(clock, screen={"large_text": True}) as person:
        await person.asked(Greeting(Subject()))
        await person.tap("Text and language")
        await person.until(lambda: "Display and sound" in person.texts(), "the titles")
