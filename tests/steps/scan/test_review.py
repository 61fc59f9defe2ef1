"""What a person changes at review reaches the PDF."""

import pytest

from kiosk.api.views import Choice
from kiosk.outcomes import Code
from kiosk.sandbox import paper
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.views import LoadPaper, Review, ScanAgain, ScanChoice
from tests.steps.scan.scanning import NAMES, edit, failure, load, names, page


async def test_the_persons_edits_reach_the_pdf(stage, scanner):
    stage.tables["scanner"]["auto"] = False
    load(scanner, "ALPHA BRAVO", "CHARLIE")
    person = stage.begin(ScanDocument)
    await person.sees(LoadPaper)
    assert scanner.sheets_waiting == 2
    person.answer(Choice.GO)
    await edit(person, lambda pages: pages.moving("00003", to_place_of="00001").keeping("00002", False))
    await edit(person, lambda pages: pages.keeping("00004", True))
    await edit(person, lambda pages: pages.keeping("00001", False))
    await person.answers(Review, ScanChoice.UNDO)
    await person.answers(Review, ScanChoice.MORE)
    load(scanner, "DELTA")
    await person.answers(LoadPaper, Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == ["CHARLIE", "ALPHA", None, "DELTA"]
    assert (await stage.result()).detail["pages_removed"] == 1
    stage.step.drop_working_files()
    kept = {place: [path.name for path in (stage.folder / place).iterdir()] for place in ("removed", "left-out")}
    assert kept == {"removed": ["00002"], "left-out": ["00006"]}


async def test_removed_pages_outlast_a_scan_that_has_no_others(stage, scanner):
    stage.tables["scanner"]["auto"] = False
    load(scanner, "ALPHA")
    person = stage.begin(ScanDocument, sides="one")
    await person.answers(LoadPaper, Choice.GO)
    await edit(person, lambda pages: pages.keeping("00001", False))
    await person.walks_away_from(Review)
    assert await failure(stage) == (Code.TIMED_OUT, 0)
    kept = ScanDocument(stage.environment, person, stage.folder, stage.step.args, stage.step.key)
    assert await kept.salvage() is None
    kept.drop_working_files()
    assert [path.name for path in kept.removed.iterdir()] == ["00001"]


@pytest.mark.parametrize(
    ("again", "pages"),
    [("DELTA BRAVO", ["DELTA", "BRAVO", "CHARLIE"]), ("DELTA", ["ALPHA", "DELTA", "CHARLIE"]), ("", NAMES[:3])],
    ids=["both sides", "one side", "the wrong way up"],
)
async def test_a_page_that_is_scanned_again_takes_the_old_ones_place(stage, scanner, again, pages):
    stage.tables["scanner"]["auto"] = False
    load(scanner, "ALPHA BRAVO", "CHARLIE")
    person = stage.begin(ScanDocument)
    await person.answers(LoadPaper, Choice.GO)
    await person.answers(Review, ScanAgain("00002"))
    scanner.load(*[*map(page, again.split())] or [paper.blank_page()])
    assert (await person.answers(LoadPaper, Choice.GO)).again == 2
    await person.answers(Review, Choice.GO)
    assert await names(stage) == pages
    assert (await stage.result()).detail["pages_removed"] == 0


async def test_a_sheet_that_is_scanned_again_does_not_double_its_blank_back(stage, scanner):
    stage.tables["scanner"]["auto"] = False
    load(scanner, "ALPHA")
    person = stage.begin(ScanDocument, keep_blanks=True)
    await person.answers(LoadPaper, Choice.GO)
    await person.answers(Review, ScanAgain("00001"))
    load(scanner, "BRAVO")
    await person.answers(LoadPaper, Choice.GO)
    await person.answers(Review, Choice.GO)
    await stage.result()
    assert [entry.id for entry in stage.step.batch.contents().included] == ["00003", "00004"]
