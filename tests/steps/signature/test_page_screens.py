"""Reading, filling in and picking a place, by real taps and keys."""

import asyncio
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPlainTextEdit

from kiosk.api import Choice, KioskError, Phrase
from kiosk.signing.reflow.model import Paragraph
from kiosk.steps.signature import views
from kiosk.steps.signature.views import FieldAnswer
from kiosk.ui.document.excerpt import Excerpt
from kiosk.ui.document.text_viewer import Block
from tests.steps.signature.samples import FIELDS, PLACE, PLACES, filling, pages, reading, signing
from tests.ui.inspection import place
from tests.ui.person import TOOLS, at_a_window
from tests.ui.stage import render

pytestmark = pytest.mark.qt


@pytest.fixture
async def person(clock):
    with at_a_window(clock) as person:
        yield person


async def shown(person, view):
    answer = await person.asked(view)
    await person.until(lambda: view.pages.viewed, "a page")
    await person.wait_for_buttons()
    return answer


async def tap_on_page(person, box, tool="finger"):
    viewer = person.screen.viewer
    await person.stroke(tool, viewer.mapTo(person.window, viewer.box_rect(0, box).center().toPoint()))


async def tap_option(person, options, row, tool="finger"):
    await person.stroke(
        tool, options.viewport().mapTo(person.window, options.visualItemRect(options.item(row)).center())
    )


async def press(person, *keys):
    for key in keys:
        await person.press(key)


async def test_nobody_goes_on_until_a_page_has_been_drawn(person):
    drawn = asyncio.Event()

    async def slowly(page, width):
        await drawn.wait()
        return await render(page, width)

    answer = await person.asked(view := reading(pages=pages(render=slowly)))
    await person.press("Return")
    assert not answer.done() and not view.pages.viewed
    drawn.set()
    assert await answer is Choice.GO and view.pages.viewed == {0}


@pytest.mark.parametrize("big_text", [False, True])
async def test_going_back_from_the_pad_keeps_the_reading_position(person, big_text):
    await shown(person, view := reading())
    if big_text:
        await person.tap("Big text")
    person.screen.showing.show_page(2)
    await person.tap("Larger")
    await person.press("Down")
    position = person.screen.reading_position
    assert person.screen.showing.page == 2 and (position.in_text is not None) is big_text
    await person.asked(signing())
    await person.asked(replace(view))
    assert person.screen.reading_position[big_text] == position[big_text] and "Page 3 of 350" in person.texts()


@pytest.mark.parametrize(("button", "way"), [("Down", 1), ("Up", -1)])
async def test_up_and_down_skip_nothing_even_in_a_document_of_one_page(person, button, way):
    await shown(person, reading(pages=pages(sizes=((595, 2000),)), places=()))
    viewer = person.screen.viewer
    await person.tap("Down")
    before = viewer.page_rect(0).top()
    await person.tap(button)
    assert viewer.height() / 2 < way * (before - viewer.page_rect(0).top()) < viewer.height()


@pytest.mark.parametrize("names", [["Email"], ["Contact by"], ["Full name", "Email"]])
async def test_a_tap_on_an_answer_in_big_text_opens_it_or_shows_those_to_pick_from(person, names):
    first, *more = (widget.box for name in names for widget in FIELDS[name].widgets)

    async def answers(page):
        return [Paragraph("An answer", first.joined(*more))]

    answer = await shown(person, reading(pages=pages(paragraphs=answers)))
    await person.tap("Big text")
    text = person.screen.text_viewer
    await person.until(lambda: text.layout_of(Block(0, 1)).text() == "An answer", "the text")
    top = dict(text.in_view())[Block(0, 1)]
    await person.stroke("finger", text.mapTo(person.window, QPoint(text.width() // 2, round(top) + 30)))
    if len(names) == 1:
        assert answer.result() is FIELDS[names[0]]
    else:
        assert not answer.done() and person.screen.viewer.isVisible() and person.screen.viewer.shows(0, first)


async def test_large_text_opens_the_reflowed_text_unless_there_is_none(clock):
    async def no_text(page):
        return []

    with at_a_window(clock, screen={"large_text": True}) as person:
        await shown(person, reading())
        assert person.screen.text_viewer.isVisible() and "On page 1" not in "".join(person.texts())
        assert "(crossed out: page)" in await person.screen.spoken()
        await person.tap("Page view")
        assert person.screen.viewer.isVisible()
        await shown(person, reading(pages=pages(paragraphs=no_text)))
        assert person.screen.viewer.isVisible()


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_tap_on_the_page_opens_that_field(person, tool):
    answer = await shown(person, reading())
    await tap_on_page(person, FIELDS["Email"].box, tool)
    assert answer.result() is FIELDS["Email"]
    answer = await shown(person, filling("Email"))
    await person.press("A")
    await tap_on_page(person, FIELDS["Date of birth"].box, tool)
    assert answer.result() == FieldAnswer("a", FIELDS["Date of birth"])


async def test_no_place_is_picked_until_the_person_picks_it(person):
    answer = await shown(person, views.PickingPlace(pages(), PLACES))
    await person.stroke("mouse", *(QPoint(x, 380 + x % 40) for x in range(460, 840, 20)))
    await press(person, "Return", "Return", "7")
    assert not answer.done() and "Please pick a place first" in person.texts()
    assert "I refuse to receive" in person.screen.options.item(1).text()
    assert person.screen.options.verticalScrollBar().maximum() == 0
    await press(person, "2", "2", "Return")
    assert answer.result() == PLACES[1]
    answer = await shown(person, views.PickingPlace(pages(), PLACES))
    await tap_on_page(person, PLACES[0].box)
    await person.tap("Sign here")
    assert answer.result() == PLACES[0]


async def test_a_place_is_confirmed_with_its_page_in_view(person):
    answer = await shown(person, views.ConfirmingPlace(pages(), PLACE, 1, 2))
    assert person.screen.viewer.shows(PLACE.page, PLACE.box) and "Leave empty" not in person.buttons()
    await person.press("Return")
    assert answer.result() is True


@pytest.mark.parametrize(
    ("name", "keys", "given"),
    [
        ("Full name", "A Space 1", "a 1"),
        ("Reason for your visit", "B 2", "b2"),
        ("I accept treatment", "Space", True),
        ("I accept treatment", "Space Space", False),
        ("I accept treatment", "1 1", True),
        ("Contact by", "", ""),
        ("Contact by", "3 2 2", "Phone"),
        ("Contact by", "P H", "Phone"),
        ("Languages", "3 1 3", ("Arabic", "Czech")),
        ("Languages", "D Space", ("Danish",)),
        ("Town", "2", "Town 1"),
        ("Town", "O 2", "o2"),
    ],
)
async def test_each_kind_of_field_is_answered_by_keys(person, name, keys, given):
    await person.asked(filling("Email"))
    answer = await person.asked(filling(name))
    await press(person, *keys.split(), "Return")
    assert answer.result() == FieldAnswer(given, Choice.GO)


async def test_choices_are_tapped_in_the_list_or_on_the_page_and_kept_at_once(person):
    kept = []
    await shown(person, filling("Contact by", keep=kept.append))
    await tap_option(person, person.screen.input.options, 1)
    await tap_on_page(person, FIELDS["Contact by"].widgets[2].box)
    await person.tap("Clear")
    await person.asked(filling("Languages", keep=kept.append))
    for row in (0, 2, 0):
        await tap_option(person, person.screen.input.options, row)
    await person.asked(filling("I accept treatment", keep=kept.append))
    await tap_on_page(person, FIELDS["I accept treatment"].box)
    assert kept == ["Phone", "Email", "", ("Arabic",), ("Arabic", "Czech"), ("Czech",), True]


@pytest.mark.parametrize("size", [(800, 480), (1280, 800), (1080, 1920)], ids=str)
async def test_typing_is_kept_and_checked_with_the_field_in_view(clock, size):
    kept = []

    def keep(given):
        kept.append(given)
        return Phrase("Too much")

    with at_a_window(clock, size) as person:
        answer = await shown(person, view := filling("Full name", keep=keep))
        await person.tap("z", "finger")
        await person.until(lambda: kept, "the pause in typing")
        assert kept == ["Z"] and "Too much" in person.texts()
        screen = person.screen
        assert screen.viewer.shows(0, view.field.box) and place(screen.viewer).bottom() < person.middle("q").y()
        person.window.resize(size[0] + 40, size[1])  # the screen is made anew
        await clock.advance(1)
        await person.tap("Skip to signing")
        assert answer.result() == FieldAnswer("Z", Choice.REVIEW)


async def test_one_screen_serves_field_after_field_and_carries_nothing_over(person):
    await person.asked(filling("Full name"))
    screen = person.screen
    await person.press("A")
    answer = await person.asked(filling("Email"))
    await press(person, "Return")
    assert person.screen is screen and answer.result().given == ""


async def test_a_page_whose_text_cannot_be_read_is_still_shown_and_is_tried_once(clock):
    tried = []

    async def unreadable(page):
        tried.append(page)
        raise KioskError("out of time")

    with at_a_window(clock, screen={"large_text": True}) as person:
        answer = await shown(person, reading(pages=pages(paragraphs=unreadable)))
        assert person.screen.viewer.isVisible() and not answer.done()
        assert await person.screen.spoken() == "This page has no text to read out." and tried.count(0) == 1
        answer.cancel()


async def test_fields_of_one_label_are_told_apart(person):
    answer = await shown(
        person, filling("Email", field=replace(FIELDS["Email"], shares_label=True, context="Guardian"))
    )
    assert {"Guardian: Email", "2 of 12 · Optional · Page 1"} <= set(person.texts())
    answer.cancel()


@pytest.mark.parametrize(("text", "at_the_right"), [("ألم في الظهر", True), ("Back pain", False)])
async def test_several_lines_start_at_the_side_that_their_script_does(person, text, at_the_right):
    await shown(person, filling("Reason for your visit"))
    editor = person.screen.findChild(QPlainTextEdit)
    editor.insertPlainText(text)
    assert (editor.cursorRect().left() > editor.width() / 2) is at_the_right


@pytest.mark.parametrize("size", [(300, 200), (460, 200), (1100, 200)])
async def test_the_thank_you_picture_cuts_no_label_beside_the_signature(person, size):
    await shown(person, reading())
    excerpt = Excerpt(person.screen.theme, render, 0, (595, 842), PLACES[0].box, outlined=False)
    excerpt.resize(*size)
    assert 0 <= excerpt.page_rect().left() < excerpt.page_rect().right() <= excerpt.width()
