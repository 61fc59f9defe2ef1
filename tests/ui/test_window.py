import asyncio
import gc

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QScrollArea

from kiosk.api import Notice, Phrase, StepFailed, Subject, Wording, thanks
from kiosk.api.views import Choice, DeclineReason, Greeting, Idle, NobodyCame, WaitingList, Working
from kiosk.outcomes import Code
from kiosk.ui.screen import Screen
from kiosk.ui.screens.help import HelpWanted
from kiosk.ui.screens.options import Preferences
from kiosk.ui.screens.time_out import Countdown
from tests.ui.person import TOOLS, at_a_window
from tests.ui.scenes import every_scene
from tests.ui.stage import AWKWARD, NAME, settle, staged

pytestmark = pytest.mark.qt
MIDDLE = QPoint(640, 400)


def welcome():
    return Greeting(Subject(NAME))


def notice(text="Please read this."):
    return Notice(Phrase("Thank you"), (Phrase(text),))


@pytest.fixture
async def person(clock):
    with at_a_window(clock, station={"timeout_seconds": 100}) as person:
        yield person


@pytest.mark.parametrize(("key", "choice"), [("Return", Choice.GO), ("Enter", Choice.GO), ("Escape", Choice.DECLINE)])
async def test_enter_goes_on_and_escape_declines(person, key, choice):
    for question in (welcome(), notice()):
        answer = await person.asked(question)
        await person.press(key)
        assert answer.result() is choice


@pytest.mark.parametrize(("key", "code"), [("Return", Code.DECLINED), ("Escape", None)])
async def test_only_enter_confirms_declining(person, key, code):
    answer = await person.asked(DeclineReason(Wording()))
    await person.press(key)
    assert answer.result() is code


@pytest.mark.parametrize("key", ["Space", "Return"])
async def test_the_button_that_tab_has_moved_to_is_pressed(person, key):
    answer = await person.asked(welcome())
    await person.press("Tab")
    assert QApplication.focusWidget().accessibleName() == "Decline"
    await person.press(key)
    assert answer.result() is Choice.DECLINE


@pytest.mark.parametrize("key", ["Return", "Escape"])
async def test_a_held_key_answers_once(person, key):
    first = await person.asked(notice())
    await person.wait_for_buttons()
    await person.key_events(key, "down")
    assert first.done()
    second = await person.asked(notice())
    await person.wait_for_buttons()
    await person.key_events(key, "up", "down")  # as X11 repeats it, unmarked
    await person.key_events(key, "down")
    await person.hold(key)
    assert not second.done()
    await person.press(key)
    assert second.done()


@pytest.mark.parametrize("key", ["Return", "Escape"])
async def test_a_key_pressed_twice_answers_one_screen(person, key):
    await person.asked(notice())
    await person.press(key)
    second = await person.asked(notice())
    await person.key_events(key, "down", "up")
    assert not second.done()
    second.cancel()


@pytest.mark.parametrize("tool", ["finger", "Return"])
@pytest.mark.parametrize("dismissed", ["closing", "warning"])
async def test_a_main_button_wakes_visibly_after_a_dismissal(person, clock, dismissed, tool):
    async def push():
        place = person.screen.main_button.geometry().center() + person.screen.pos()
        await (person.stroke(tool, place) if tool == "finger" else person.key_events(tool, "down", "up"))

    answer = await person.asked(thanks() if dismissed == "closing" else notice())
    if dismissed == "closing":
        await person.press("Return")
        answer = await person.asked(notice())
    else:
        await clock.advance(70)
        await push()
    await clock.advance(0.6)
    await push()
    assert not answer.done() and person.screen.main_button.property("waking")
    await clock.advance(0.3)
    await person.until(lambda: not person.screen.main_button.property("waking"), "the button's colour")
    await push()
    assert answer.result() is Choice.GO


async def test_help_keeps_the_question_and_holds_off_the_time_out(person, clock):
    answer, screen = await person.asked(notice()), person.screen
    await person.tap("Help")
    await clock.advance(800)
    assert isinstance(person.screen.view, HelpWanted) and person.window.idle_seconds == 0
    assert person.screen.context.status.help_wanted
    await person.tap("Carry on")
    assert person.screen is screen and not answer.done() and not screen.context.status.help_wanted
    await person.tap("Help")
    await person.tap("Stop and leave it to staff")
    assert isinstance(answer.exception(), StepFailed) and answer.exception().code is Code.NEEDS_STAFF


async def test_walking_away_from_help_is_a_time_out(person, clock):
    answer = await person.asked(notice())
    await person.tap("Help")
    await clock.advance(900)
    assert isinstance(answer.exception(), NobodyCame)


async def test_the_person_and_document_are_named_until_the_desk_is_idle(person):
    person.window.show_subject(Subject(NAME, "<b>intake</b>"))
    person.window.present(notice())
    await settle()
    assert {NAME, "<b>intake</b>"} <= set(person.texts())
    person.window.present(Idle())
    await settle()
    assert NAME not in person.texts()


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_double_tap_answers_one_screen(person, tool):
    first = await person.asked(welcome())
    place = person.middle("Begin")
    await person.tap("Begin", tool)
    assert first.result() is Choice.GO
    second = await person.asked(notice())
    await person.stroke(tool, place)
    assert not second.done()
    await person.tap("Continue", tool)
    assert second.result() is Choice.GO


async def test_a_time_out_is_announced_and_takes_the_document_away(person, clock):
    answer = await person.asked(notice())
    await clock.advance(69)
    assert isinstance(person.screen.view, Notice)
    await clock.advance(1)
    assert "This closes in 30 seconds. Touch the screen to carry on." in person.texts()
    await clock.advance(29)
    assert "This closes in 1 second. Touch the screen to carry on." in person.texts()
    await clock.advance(1)
    assert isinstance(answer.exception(), NobodyCame)
    assert isinstance(person.screen.view, Working)


async def test_a_short_time_out_is_announced_for_its_last_half(clock):
    with at_a_window(clock, station={"timeout_seconds": 10}) as person:
        answer = await person.asked(welcome())
        await clock.advance(5)
        assert person.screen.view.left == 5
        await clock.advance(5)
        assert isinstance(answer.exception(), NobodyCame)


@pytest.mark.parametrize("tool", [*TOOLS, "Return", "Escape"])
async def test_any_touch_or_key_extends_the_time_and_answers_nothing(person, clock, tool):
    answer = await person.asked(welcome())
    await clock.advance(70)
    if tool in TOOLS:
        place = person.middle("I’m still here")
        await person.tap("I’m still here", tool)
        await person.stroke(tool, place)
    else:
        await person.press(tool)
    await clock.advance(69)
    assert isinstance(person.screen.view, Greeting) and not answer.done()
    await clock.advance(1)
    assert isinstance(person.screen.view, Countdown)
    answer.cancel()
    await clock.advance(0)
    assert person.window.layers.warning.screen is None


@pytest.mark.parametrize("tool", TOOLS)
async def test_writing_holds_the_warning_off_and_a_hovering_pen_or_stuck_key_does_not(person, clock, tool):
    answer = await person.asked(notice())
    await clock.advance(60)
    await person.stroke(tool, MIDDLE, MIDDLE + QPoint(50, 20))
    await clock.advance(60)
    person.hover(MIDDLE)
    await person.hold("A")
    await person.key_events("B", "up", "down")
    await clock.advance(10)
    assert isinstance(person.screen.view, Countdown)
    answer.cancel()


async def test_a_finger_scrolls_long_instructions(person):
    person.window.present(notice(AWKWARD["long"]))
    await settle()
    await person.stroke("finger", *(QPoint(900, y) for y in range(600, 200, -20)))
    assert person.screen.findChild(QScrollArea).verticalScrollBar().value() >= 300


@pytest.mark.parametrize(
    ("wish", "word"),
    [(None, "Commencer"), ("de-AT", "Beginnen"), ("Spanish", "Empezar"), ("AR", "ابدأ"), ("Klingon", "Commencer")],
)
async def test_the_argument_outranks_the_setting(clock, wish, word):
    with at_a_window(clock, screen={"language": "fr"}) as person:
        person.window.greet(wish)
        person.window.present(welcome())
        assert word in person.buttons()
        assert QApplication.isRightToLeft() == (wish == "AR")


async def test_a_visitors_choices_are_gone_for_the_next(person, clock):
    answer, usual = await person.asked(welcome()), person.screen.theme
    for name in ("Text and language", "Deutsch", "Große Schrift", "Hoher Kontrast", "Fertig"):
        await person.tap(name, "finger")
    assert person.screen.theme.em > usual.em and person.screen.theme.high_contrast
    await person.tap("Beginnen")
    assert answer.result() is Choice.GO

    person.window.present(welcome())
    await person.tap("Text und Sprache")
    person.window.greet(None)
    person.window.present(welcome())
    assert "Begin" in person.buttons()
    assert person.screen.theme == usual


async def test_the_keyboard_keeps_its_place_among_the_options(person):
    person.window.present(welcome())
    await person.tap("Text and language")
    for key in ("Tab", "Tab", "Space"):
        await person.press(key)
    assert person.screen.view == Preferences("de", False, False)
    assert QApplication.focusWidget().text() == "Deutsch"


async def test_the_options_do_not_hold_off_the_time_out(person, clock):
    answer = await person.asked(welcome())
    await person.tap("Text and language")
    await clock.advance(70)
    await clock.advance(30)
    assert isinstance(answer.exception(), NobodyCame)


async def test_an_unreadable_logo_gives_way_to_a_name(clock, tmp_path):
    with at_a_window(clock, screen={"logo": tmp_path / "missing.png"}) as person:
        person.window.present(Idle())
        await settle()
        assert "Patchwork Kiosk" in person.texts()


async def test_screens_leave_nothing_behind(tmp_path):
    async def remains(stage):
        async for _ in every_scene(stage, tmp_path, "en"):
            await settle()
        stage.window.present(Idle())
        await settle()
        gc.collect()
        screens = [thing for thing in gc.get_objects() if issubclass(type(thing), Screen)]
        return len(QApplication.allWidgets()), len(screens), len(asyncio.all_tasks())

    with staged((800, 480)) as stage:
        assert await remains(stage) == await remains(stage)


async def test_a_visitors_choices_follow_them_from_the_list_to_their_own_step_only(person):
    window = person.window
    await person.asked(welcome())
    await person.tap("Text and language")
    await person.sees(Preferences)
    await person.tap("Español")
    await person.press("Escape")
    answer = await person.asked(WaitingList((Subject("Ann E."),)))
    await person.press("1")
    assert await answer == 0
    window.greet("fr")
    assert window.language == "es"
    window.greet("fr")
    assert window.language == "fr"
