"""A shared desk: who is greeted, what a passer-by sees, and who gets past a check."""

import hashlib
import logging
from datetime import date

import pytest

from kiosk.api import Choice, Closing, Code, Notice, StepFailed
from kiosk.api.names import short_name
from kiosk.api.views import AskAccessCode, AskBirthDate, DeclineReason, Greeting, Subject, WaitingList
from kiosk.station import sweep
from tests.support.world import World

SECRET = "48213957"


@pytest.fixture
def desk(tmp_path):
    with World(tmp_path, station={"timeout_seconds": 300}) as world:
        yield world


def propose_in_turn(world, *names):
    actions = []
    for name in names:
        actions.append(world.propose(signer_name=name))
        world.wait(1.5)
    return actions


def test_actions_are_taken_oldest_first(world):
    actions = propose_in_turn(world, "A", "B", "C")
    world.start()
    for action in actions:
        world.sign(action, 4)


def test_not_me_lists_short_names_newest_first_and_opens_the_one_picked(world):
    world.start()
    ann, bob, cyd = propose_in_turn(world, "Ann Example", "Bob Sample", "Cyd Model")
    world.answer(Greeting, Choice.NOT_ME)
    assert [each.person for each in world.answer(WaitingList, Choice.BACK).subjects] == ["Cyd M.", "Bob S."]
    assert world.shows(ann)
    world.answer(Greeting, Choice.NOT_ME)
    world.answer(WaitingList, 0)
    for action in (cyd, bob, ann):
        world.sign(action, 4)


def test_an_untouched_greeting_gives_way_to_a_newer_action_and_goes_on_waiting(desk):
    desk.start()
    absent, present = propose_in_turn(desk, "A", "B")
    desk.wait(12)
    desk.person.touch()
    assert desk.wait_for(lambda: desk.shows(present), 21) > 19.5
    desk.wait(100)
    desk.sign(present)
    desk.sign(absent, 4)
    assert desk.outcome(absent)["pages"] == 1


def test_a_person_who_has_begun_is_never_pushed_aside(desk):
    desk.start()
    desk.sign(desk.propose(instructions="review"))
    desk.propose()
    desk.wait(200)
    assert desk.person.is_asked(Notice)


def test_an_empty_desk_costs_one_time_out_but_spares_those_who_came_during_it(tmp_path):
    with World(tmp_path, station={"timeout_seconds": 15}) as world:
        stale = [world.propose() for _ in range(130)]
        world.start()
        world.wait(10)
        late = world.propose()
        world.wait_for(lambda: all(action.outcome for action in stale), 14)
        assert {(each.outcome.detail["code"], each.outcome.detail["stage"]) for each in stale} == {
            ("timed_out", "not_begun")
        }
        world.sign(late)


def test_a_greeting_that_was_touched_times_out_alone(tmp_path):
    with World(tmp_path, station={"timeout_seconds": 15}) as world:
        touched, other = propose_in_turn(world, "A", "B")
        world.start()
        world.wait(3)
        world.person.touch()
        assert world.outcome(touched, 20)["code"] == "timed_out"
        world.sign(other)


@pytest.mark.parametrize(("withdrawn", "seconds"), [(True, 8), (False, 22)])
def test_stale_actions_do_not_hold_up_a_live_one(desk, withdrawn, seconds):
    stale = [desk.propose() for _ in range(500)]
    desk.start()
    desk.wait(15)
    for action in stale if withdrawn else ():
        desk.api.withdraw(action)
    live = desk.propose()
    desk.wait_for(lambda: desk.shows(live), seconds)
    if withdrawn:
        desk.wait_for(lambda: desk.station.status.waiting == 1, sweep.EVERY_SECONDS + 30)


@pytest.mark.parametrize(("asked", "stage"), [(Greeting, "not_begun"), (Notice, "nearly_done")])
def test_walking_away_from_the_question_after_decline_is_a_time_out(desk, asked, stage):
    desk.start()
    action = desk.propose(instructions="review")
    if asked is Notice:
        desk.sign(action)
    desk.answer(asked, Choice.DECLINE)
    assert desk.person.is_asked(DeclineReason)
    detail = desk.outcome(action, 310)
    assert (detail["code"], detail["stage"]) == ("timed_out", stage)


def test_a_document_that_cannot_work_fails_while_another_has_the_screen(world):
    world.start()
    (busy,) = propose_in_turn(world, "A")
    assert world.outcome(world.propose(document_id="missing"), 3)["code"] == "document_not_found"
    assert world.shows(busy)
    assert not (world.records.data_dir / "precheck").exists()


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Robert Sample", "Robert S."),
        ("Dr. Robert J. Sample", "Robert S."),
        ("Sample, Robert", "Robert S."),
        ("van der Sample, Robert", "Robert S."),
        ("Robert Sample, Jr.", "Robert S."),
        ("Robert Sample Jr.", "Robert S."),
        ("SAMPLE Robert", "Robert S."),
        ("ROBERT SAMPLE", "ROBERT S."),
        ("Dr. med. Robert Sample", "Robert S."),
        ("robert.sample@example.com", "robert s."),
        ("Robert_Sample", "Robert S."),
        ("Robert Sample (room 4)", "Robert S."),
        ("Mrs Sample", "Mrs S."),
        ("Robert", "Robert"),
        ("王小明", "王…"),
        (",", ""),
    ],
)
def test_a_short_name_has_no_surname(name, short):
    assert short_name(name) == short


def test_a_thank_you_does_not_stay_while_withdrawn_actions_are_checked(world):
    stale = [world.propose() for _ in range(200)]
    world.start()
    world.wait(15)
    for action in stale:
        world.api.withdraw(action)
    world.sign(live := world.propose(signer_name="Ann Example"), 30)
    world.outcome(live)
    world.wait(3)
    assert world.station.queue.waiting()
    assert not isinstance(world.person.view, Closing) and world.person.subject is None


def test_the_full_name_and_the_document_show_only_after_the_code(world):
    world.start()
    action = world.propose(signer_name="Ann Example", access_code="48 21", instructions="review")
    assert world.answer(Greeting, Choice.GO).subject == world.person.subject == Subject("Ann E.")
    assert world.answer(AskAccessCode, "1111") == AskAccessCode(missed=False, tries_left=3)
    assert world.person.subject == Subject("Ann E.")
    assert world.answer(AskAccessCode, "4821") == AskAccessCode(missed=True, tries_left=2)
    assert world.person.subject == Subject("Ann Example", "doc0")
    world.answer(Notice, Choice.GO)
    assert world.outcome(action)["checked_by"] == "access_code"
    assert isinstance(world.person.view, Closing) and world.person.subject == Subject("Ann E.")


def test_only_the_person_who_passes_the_check_can_decline(world):
    world.start()
    action = world.propose(access_code="4821")
    for choice in (Choice.DECLINE, Choice.GO):
        world.answer(Greeting, choice)
        assert world.answer(AskAccessCode, Choice.DECLINE).to_decline == (choice is Choice.DECLINE)
    world.answer(Greeting, Choice.DECLINE)
    world.answer(AskAccessCode, "1111")
    assert world.answer(AskAccessCode, "4821").tries_left == 2
    world.answer(DeclineReason, None)
    world.answer(Greeting, Choice.DECLINE)  # the person may have left, so the code is asked again
    world.answer(AskAccessCode, "4821")
    assert not action.posts
    world.answer(DeclineReason, Code.DECLINED)
    assert world.outcome(action).items() >= {"code": "declined", "checked_by": "access_code"}.items()


def test_a_stop_at_the_help_screen_before_the_check_is_not_put_down_to_the_person(world, monkeypatch):
    async def stop(question, no_timeout=False):
        raise StepFailed(Code.NEEDS_STAFF, "The person stopped.")

    world.start()
    monkeypatch.setattr(world.person, "ask", stop)
    detail = world.outcome(world.propose(birth_date="1984-03-09"))
    assert detail["code"] == "needs_staff" and detail["reason"].startswith("Someone who has not given the birth_date")


def test_misses_outlast_giving_way_and_a_restart(world):
    world.start()
    guarded = world.propose(birth_date="1984-03-09")
    world.sign(guarded)
    world.answer(AskBirthDate, date(1984, 9, 3))
    world.sign(world.propose(), 25)
    world.sign(guarded)
    world.answer(AskBirthDate, date(1984, 9, 4))
    world.api.outage = True
    world.restart()
    world.wait(20)
    assert not world.shows(guarded)  # the date to check against has to come from Patchwork again
    world.api.outage = False
    world.sign(guarded, 15)
    assert world.answer(AskBirthDate, date(1984, 9, 5)).tries_left == 1
    detail = world.outcome(guarded)
    assert (detail["code"], detail["stage"]) == ("wrong_person", "not_begun")
    assert not world.confirmed["doc0"]


def test_the_values_of_a_check_are_kept_nowhere(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with World(tmp_path, delivery={"url": "http://127.0.0.1/deliveries"}) as world:
        good = world.propose(access_code=int(SECRET), birth_date="1984-03-09", instructions=f"Type {SECRET}")
        bad = [world.propose(access_code=f"x{SECRET}"), world.propose(birth_date="1984-03-09 or so")]
        unknown = world.api.propose("open_door@1", {"Access_Code": SECRET})
        world.start()
        world.sign(good)
        world.answer(AskAccessCode, SECRET)
        told = [world.outcome(action) for action in (good, *bad, unknown)]
        assert [detail.get("code") for detail in told] == [None, "invalid_args", "invalid_args", "no_handler"]
        kept = world.everything_stored() + f"{caplog.text} {told} {world.delivered}".encode()
        for value in (SECRET.encode(), b"1984-03-09", b"19840309"):
            assert value not in kept and hashlib.sha256(value).hexdigest().encode() not in kept


@pytest.mark.parametrize(("name", "meant"), [("accessCode", "access_code"), ("Birth-Date", "birth_date")])
def test_a_misspelt_check_does_not_leave_the_document_open_to_anyone(world, name, meant):
    world.start()
    detail = world.outcome(world.propose(**{name: "1984-03-09"}, instructions="Type 1984 03 09."))
    assert detail["code"] == "invalid_args" and meant in detail["reason"]
    assert b"1984-03" not in world.everything_stored() and b"1984 03" not in world.everything_stored()


@pytest.mark.parametrize(("first", "second", "spoken"), [(None, None, "es"), ("de", "de", "es"), ("de", "fr", "fr")])
def test_the_runs_next_step_starts_in_the_language_that_the_person_chose(world, first, second, spoken):
    world.start()
    earlier = world.propose(language=first)
    world.wait_for(lambda: world.shows(earlier), 3)
    world.person.language = "es"
    world.sign(earlier)
    assert world.outcome(earlier)["language"] == "es"
    world.restart()
    for action, language in ((world.propose(earlier, language=second), spoken), (world.propose(), "en")):
        world.sign(action)
        assert world.outcome(action)["language"] == language
