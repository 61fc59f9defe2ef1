"""Every state of the scan's screens."""

from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from kiosk.api import Code, Phrase, thanks
from kiosk.api.views import DeclineReason
from kiosk.pages.model import Page
from kiosk.steps.scan.arrangement import Arrangement
from kiosk.steps.scan.contents import contents_of
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.states import Problem, ScanInterruption
from kiosk.steps.scan.views import Feeding, Finishing, FixProblem, LoadPaper, Review, TurnOver
from tests.ui.stage import INSTRUCTIONS

INTERRUPTIONS = [
    *(Code.NO_SCANNER, Code.PAPER_JAM, Code.COVER_OPEN, Code.SCANNER_BUSY, Code.SCANNER_ERROR),
    *(ScanInterruption.BACKS_DIFFER, ScanInterruption.RESTARTED, ScanInterruption.STOPPED),
]


def pages_of(folder, count, blank=(2,), **warnings):
    """Finished pages named "1", "2" and so on, which share one picture. A warning's value is the page that has it."""
    if not (picture := folder / "preview.jpg").exists():
        paper = Image.new("L", (620, 877), 255)
        for line in range(24):
            ImageDraw.Draw(paper).text((60, 60 + line * 30), "A line of the scanned page. " * 2, font_size=19)
        paper.save(picture)
    pages = []
    for number in range(1, count + 1):
        if not (link := folder / str(number)).exists():
            link.symlink_to(folder)
        pages.append(Page(link, number in blank, warnings=tuple(kind for kind, n in warnings.items() if n == number)))
    return pages


def review_of(pages, arrangement=None, split=None, **view):
    arrangement = arrangement or Arrangement(order=[page.folder.name for page in pages])
    return Review(contents_of([[page] for page in pages], arrangement, split=split), len(pages), **view)


def _views(folder):
    feeder = LoadPaper(INSTRUCTIONS, face="up", other_source=True, both_sides=True)
    yield "load feeder", feeder
    yield "load by itself", LoadPaper(both_sides=True, by_itself=True)
    yield from ((f"load {why}", LoadPaper(caution=why, other_source=True)) for why in ("several_waiting", "paper_left"))
    more = LoadPaper(other_source=True, pages=2, can_review=True)
    yield "load glass", replace(more, glass=True)
    yield "load again", replace(more, again=2)
    yield "load rest", replace(more, rest_of=2)
    yield "load card", replace(feeder, card=True)
    yield "load card glass", LoadPaper(card=True, glass=True, other_source=True)
    yield from (
        (f"turn over {glass} {card}", TurnOver(glass, card, not glass))
        for glass in (False, True)
        for card in (False, True)
    )
    yield "feeding", Feeding(5, tuple(page.preview for page in pages_of(folder, 5)), INSTRUCTIONS)
    yield "finishing", Finishing(3, 5)
    yield from (
        (f"problem {kind.name}", FixProblem(Problem.of(kind), 11, 12, can_review=True)) for kind in INTERRUPTIONS
    )
    yield "problem at once", FixProblem(Problem.of(Code.PAPER_JAM), 0, 1, is_greeting=True)
    yield "problem no paper", FixProblem(Problem.of(Code.NO_PAPER), offers_the_glass=True)
    yield "problem blank", FixProblem(Problem.all_blank(False), can_review=True)
    yield "problem count", FixProblem(Problem.wrong_count(22, 30), pages=22, expected=30, can_review=True)
    yield "problem cut off", FixProblem(Problem.cut_off(review_of(pages_of(folder, 1)).contents.entries[0]))
    for kind in (ScanInterruption.FULL, ScanInterruption.BACKS_DIFFER, ScanInterruption.FALSE_END, Code.PAPER_JAM):
        yield f"review {kind.name}", review_of(pages_of(folder, 14), interruption=kind)
    yield "review repeat", review_of(pages_of(folder, 5, blank=()), interruption=Code.PAPER_JAM, repeats={4: 3})
    yield "review count", review_of(pages_of(folder, 1), expected=2)
    yield "review split", review_of(pages_of(folder, 6, blank=()), split=2)
    yield "decline scan", DeclineReason(ScanDocument.wording)
    yield "closing withdrawn", ScanDocument.closing_without_result("withdrawn")
    yield "closing pages", thanks(Phrase("%n page(s) saved.", 12), Phrase("Please take your card off the glass."))


async def scenes(stage, folder, language):
    show = stage.window.present
    for name, view in _views(folder):
        stage.window.step.show(None)
        show(view)
        yield name
    pages = pages_of(folder, 8, blank=(2, 4, 6, 8), blurred=3)
    show(view := review_of(pages, instructions=INSTRUCTIONS))
    yield "review"
    show(review_of(pages, view.contents.arrangement.keeping("3", False), instructions=INSTRUCTIONS, can_undo=True))
    stage.push("Show")
    yield "review removed"
    stage.push("Zoom")
    yield "review zoom"


async def awkward(stage, kind, text):
    stage.window.present(LoadPaper(text, other_source=True, both_sides=True))
    yield f"load {kind}"
    stage.window.present(Feeding(1, (Path("1"),), text))
    yield f"feeding {kind}"
    stage.window.present(review_of([Page(Path("1"))], instructions=text))
    yield f"review {kind}"
