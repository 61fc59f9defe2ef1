"""Jams, restarts, wrong counts and other problems that need a person."""

from functools import cache

import pytest
from PIL import Image, ImageDraw

from kiosk.api.views import Choice, Greeting
from kiosk.outcomes import Code
from kiosk.sandbox import paper
from kiosk.sandbox.scanner import Feeder
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.states import ScanInterruption
from kiosk.steps.scan.views import Feeding, FixProblem, LoadPaper, Review, ScanChoice
from tests.steps.scan.scanning import NAMES, failure, load, names, page


async def test_an_empty_feeder_is_no_paper(stage, scanner):
    await stage.begin(ScanDocument).walks_away_from(LoadPaper)
    assert await failure(stage) == (Code.NO_PAPER, 0)


async def test_after_a_jam_nothing_is_doubled_or_dropped_and_a_person_confirms(stage, scanner):
    load(scanner, "ALPHA", "BRAVO CHARLIE")
    scanner.jam(after_sheets=1)
    person = stage.begin(ScanDocument)
    problem = await person.sees(FixProblem)
    assert (problem.problem.kind, problem.sheets_kept, problem.next_sheet) == (Code.PAPER_JAM, 1, 2)
    scanner.clear()
    person.answer(Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == ["ALPHA", "BRAVO", "CHARLIE"]


async def test_an_interrupted_batch_that_nobody_confirms_fails_and_is_kept(stage, scanner):
    load(scanner, "ALPHA", "BRAVO")
    scanner.jam(after_sheets=1)
    person = stage.begin(ScanDocument)
    await person.answers(FixProblem, ScanChoice.REVIEW)
    await person.walks_away_from(Review)
    assert await failure(stage) == (Code.PAPER_JAM, 1)
    kept = ScanDocument(stage.environment, person, stage.folder, stage.step.args, stage.step.key)
    assert (await kept.salvage()).detail["pages"] == 1


@pytest.mark.parametrize(
    ("mishap", "code"), [(lambda s: s.open_cover(), Code.COVER_OPEN), (lambda s: s.plug(False), Code.NO_SCANNER)]
)
async def test_each_problem_has_its_own_code(stage, scanner, mishap, code):
    load(scanner, "ALPHA")
    mishap(scanner)
    assert (await stage.begin(ScanDocument).walks_away_from(FixProblem)).problem.kind is code
    assert await failure(stage) == (code, 0)


async def test_unplugging_during_a_batch_is_no_scanner(stage, scanner):
    scanner.seconds_per_side = 0.5
    load(scanner, *["ALPHA"] * 30)
    person = stage.begin(ScanDocument, sides="one")
    await person.until(lambda: isinstance(person.view, Feeding) and person.view.sheets)
    scanner.plug(False)
    problem = await person.walks_away_from(FixProblem)
    assert await failure(stage) == (Code.NO_SCANNER, problem.sheets_kept)


async def test_a_restart_keeps_the_sheets_and_waits_for_a_person(stage, scanner):
    load(scanner, "ALPHA", "BRAVO")
    scanner.jam(after_sheets=1)
    await stage.begin(ScanDocument).sees(FixProblem)
    await stage.interrupt()
    scanner.clear()
    person = stage.begin(ScanDocument)
    problem = await person.sees(FixProblem)
    assert (problem.problem.kind, problem.next_sheet, scanner.sheets_waiting) == (ScanInterruption.RESTARTED, 2, 1)
    person.answer(Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == ["ALPHA", "BRAVO"]
    stage.begin(ScanDocument)
    assert await names(stage) == ["ALPHA", "BRAVO"]  # confirmed once is enough


async def test_a_restart_does_not_scan_the_glass_twice(stage, scanner):
    scanner.put_on_glass(page("ALPHA"))
    person = stage.begin(ScanDocument, source="glass")
    await person.answers(LoadPaper, Choice.GO)
    await person.sees(Review)
    await stage.interrupt()
    person = stage.begin(ScanDocument)
    await person.answers(Greeting, Choice.GO)
    assert (await person.answers(Review, Choice.GO)).interruption is ScanInterruption.RESTARTED
    assert await names(stage) == ["ALPHA"]


@pytest.mark.parametrize(("expected", "screen"), [(3, FixProblem), (1, Review)])
async def test_another_count_than_expected_needs_a_person(stage, scanner, expected, screen):
    load(scanner, "ALPHA BRAVO")
    await stage.begin(ScanDocument, expected_pages=expected).walks_away_from(screen)
    assert await failure(stage) == (Code.PAGE_COUNT_MISMATCH, 2)


async def test_only_blank_paper_is_a_failure(stage, scanner):
    scanner.load(paper.blank_page())
    await stage.begin(ScanDocument).walks_away_from(FixProblem)
    assert await failure(stage) == (Code.BLANK_DOCUMENT, 0)


async def test_the_limit_of_sides_stops_with_everything_kept(stage, scanner):
    stage.tables["scanner"]["max_sides"] = 2
    load(scanner, *NAMES[:3])
    review = await stage.begin(ScanDocument, sides="one").answers(Review, Choice.GO)
    assert (review.interruption, review.can_add) == (ScanInterruption.FULL, False)
    assert await names(stage) == NAMES[:2]
    assert (await stage.result()).detail["limit_reached"]


async def test_paper_after_a_false_end_is_scanned_and_a_person_counts(stage, scanner, monkeypatch):
    load(scanner, "ALPHA", "BRAVO")
    pull, ends = scanner.pull, [None, Feeder.EMPTY]
    monkeypatch.setattr(scanner, "pull", lambda: (ends and ends.pop(0)) or pull())
    review = await stage.begin(ScanDocument, sides="one").walks_away_from(Review)
    assert (review.interruption, review.sheets) == (ScanInterruption.FALSE_END, 2)
    assert await failure(stage) == (Code.PAGE_COUNT_MISMATCH, 2)


@cache
def too_long():
    receipt = Image.new("RGB", (940, 5000), (248, 248, 246))
    for row in range(95):
        ImageDraw.Draw(receipt).text((60, 100 + 50 * row), f"Item {row} of the order   {row}.50", "black", font_size=42)
    return receipt


async def test_a_sheet_that_is_cut_off_is_no_success_until_a_person_accepts_it(stage, scanner):
    scanner.load(too_long())
    load(scanner, "BRAVO")
    await stage.begin(ScanDocument, sides="one").walks_away_from(FixProblem)
    assert await failure(stage) == (Code.PAGE_CUT_OFF, 2)
    person = stage.begin(ScanDocument, sides="one")
    await person.answers(Greeting, Choice.GO)
    assert (await person.answers(FixProblem, ScanChoice.MORE)).problem.kind is Code.PAGE_CUT_OFF
    load(scanner, "ALPHA")
    assert (await person.answers(LoadPaper, Choice.GO)).rest_of == 1
    await person.answers(Review, Choice.GO)
    assert await names(stage) == [None, "ALPHA", "BRAVO"]
    assert (await stage.result()).detail["warnings"] == [{"page": 1, "kind": "cut_off"}]
