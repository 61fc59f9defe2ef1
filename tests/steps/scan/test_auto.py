"""When `scanner.auto` scans by itself, and when it waits for a person."""

import asyncio

from kiosk.api import Context, Subject
from kiosk.api.views import AskAccessCode, Choice, Greeting
from kiosk.outcomes import Code
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.views import FixProblem, LoadPaper, Review
from tests.steps.scan.scanning import NAMES, failure, load, names, page


async def test_by_itself_it_waits_for_paper_scans_both_sides_and_shares_no_text(stage, scanner):
    person = stage.begin(ScanDocument)
    assert (await person.sees(LoadPaper)).by_itself
    load(scanner, "ALPHA BRAVO", "CHARLIE")
    assert await names(stage) == ["ALPHA", "BRAVO", "CHARLIE"]
    assert (await stage.result()).detail == {
        "pages": 3,
        "blank_pages_removed": 1,
        "pages_removed": 0,
        "identity_read": False,
    }
    stage.step.drop_working_files()
    assert [path.name for path in (stage.folder / "left-out").iterdir()] == ["00004"]


async def test_the_glass_goes_page_by_page_and_never_by_itself(stage, scanner):
    person = stage.begin(ScanDocument, source="glass", expected_pages="2")
    for name in NAMES[:2]:
        assert (await person.sees(LoadPaper)).glass
        scanner.put_on_glass(page(name))
        person.answer(Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == NAMES[:2]


class Queue(Context):
    def __init__(self):
        self.another = asyncio.Event()

    def others_waiting(self):
        return int(self.another.is_set())

    async def until_others_wait(self):
        await self.another.wait()


async def test_by_itself_it_does_not_guess_between_waiting_scans(stage, scanner):
    stage.context = Queue()
    person = stage.begin(ScanDocument, person_name="Sample Visitor", document_id="Passport")
    await person.sees(LoadPaper)
    stage.context.another.set()
    await person.until(lambda: person.view.caution == "several_waiting")
    load(scanner, "ALPHA")
    assert not scanner.log
    person.answer(Choice.GO)
    assert await names(stage) == ["ALPHA"]
    assert person.subject == Subject("Sample Visitor", "Passport", ScanDocument.wording.name)


async def test_by_itself_it_takes_no_paper_that_an_unfinished_scan_left(stage, scanner):
    load(scanner, "ALPHA")
    scanner.jam()
    await stage.begin(ScanDocument).walks_away_from(FixProblem)
    assert await failure(stage) == (Code.PAPER_JAM, 0)
    scanner.clear()
    stage.next_record()
    person = stage.begin(ScanDocument)
    assert (await person.sees(LoadPaper)).caution == "paper_left" and scanner.sheets_waiting == 1
    person.answer(Choice.GO)
    assert await names(stage) == ["ALPHA"]
    stage.next_record()
    assert (await stage.begin(ScanDocument).walks_away_from(LoadPaper)).by_itself
    await failure(stage)
    stage.next_record()
    assert (await stage.begin(ScanDocument).sees(LoadPaper)).by_itself


async def test_no_paper_moves_before_the_access_code(stage, scanner):
    load(scanner, "ALPHA")
    person = stage.begin(ScanDocument, access_code="4821")
    await person.answers(Greeting, Choice.GO)
    await person.sees(AskAccessCode)
    assert not scanner.log
    person.answer("4821")
    assert await names(stage) == ["ALPHA"]
