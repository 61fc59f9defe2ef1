"""Sheets that go through twice after an interruption, and restarts while the feeder is at rest."""

from pathlib import Path

import pytest

from kiosk.api.views import Choice, Greeting
from kiosk.pages.model import Page
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.repeats import repeated_pages
from kiosk.steps.scan.views import FixProblem, LoadPaper, Review, ScanChoice, TurnOver
from tests.steps.scan.scanning import load, names, page

FORM = "Registration form. Please write clearly and hand it in at the desk. Name: {} Member number: {}"
ANN, TERMS, BILL = FORM.format("Ann Lee", 10442), "Our terms of care apply to every visit", "Invoice for one X-ray"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ([ANN], [ANN, BILL], {"1a": "0a"}),
        ([ANN], [FORM.format("AnnLee", "1O442").replace("clearly", "cleariy ,i")], {"1a": "0a"}),
        ([f"{ANN} RECEIVED j 026"], [f"{ANN} 44 SEP 2026"], {"1a": "0a"}),
        ([ANN], [FORM.format("Bob Lee", 10442)], {}),
        ([ANN], [FORM.format("Bob Ray", 10442)], {}),
        ([ANN], [FORM.format("Ann Lee", 10443)], {}),
        ([ANN], [FORM.format("", "")], {}),
        ([ANN, TERMS, BILL], [ANN, TERMS, BILL], {"3a": "0a", "4a": "1a", "5a": "2a"}),
        ([TERMS, ANN], [TERMS, BILL], {}),
        ([ANN, ANN], [BILL, BILL], {}),
        ([f"{ANN}|{TERMS}"], [f"{TERMS}|{ANN}"], {"1a": "0b", "1b": "0a"}),
        ([f"{ANN}|{TERMS}"], [f"{BILL}|{TERMS}"], {}),
        ([""], [""], {}),
    ],
)
def test_which_pages_look_repeated(before, after, expected):
    sheets = [
        [Page(Path(f"{at}{side}"), text=text) for side, text in zip("ab", sheet.split("|"), strict=False)]
        for at, sheet in enumerate(before + after)
    ]
    assert repeated_pages(sheets, [len(before)]) == expected


async def test_a_sheet_too_many_is_marked_even_after_a_restart_and_only_a_person_removes_it(stage, scanner):
    load(scanner, "ALPHA", "ALPHA", "BRAVO")
    scanner.jam(after_sheets=1)
    person = stage.begin(ScanDocument, sides="one")
    await person.sees(FixProblem)
    scanner.clear()
    person.answer(Choice.GO)
    assert (await person.sees(Review)).repeats == {2: 1}
    await stage.interrupt()
    person = stage.begin(ScanDocument, sides="one")
    await person.answers(Greeting, Choice.GO)
    review = await person.sees(Review)
    assert (review.repeats, len(review.contents.included)) == ({2: 1}, 3)
    person.answer(review.contents.arrangement.keeping("00002", False))
    assert not (await person.answers(Review, Choice.GO)).repeats
    assert await names(stage) == ["ALPHA", "BRAVO"]


@pytest.mark.parametrize("adding", [False, True])
async def test_a_restart_after_the_feeder_ran_out_goes_back_to_the_review(stage, scanner, adding):
    stage.tables["scanner"]["auto"] = False
    load(scanner, "ALPHA")
    person = stage.begin(ScanDocument, sides="one")
    await person.answers(LoadPaper, Choice.GO)
    await person.sees(Review)
    if adding:
        person.answer(ScanChoice.MORE)
        await person.sees(LoadPaper)
    await stage.interrupt()
    person = stage.begin(ScanDocument, sides="one")
    await person.answers(Greeting, Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == ["ALPHA"]


async def test_a_restart_before_the_backs_asks_for_them_again(stage, scanner):
    scanner.put_on_glass(page("ALPHA"))
    person = stage.begin(ScanDocument, source="glass", sides="both")
    await person.answers(LoadPaper, Choice.GO)
    await person.sees(TurnOver)
    await stage.interrupt()
    scanner.put_on_glass(page("BRAVO"))
    person = stage.begin(ScanDocument, source="glass", sides="both")
    await person.answers(Greeting, Choice.GO)
    await person.answers(TurnOver, Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == ["ALPHA", "BRAVO"]
