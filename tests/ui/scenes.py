"""Every state of every screen, and a window to show them in."""

import asyncio
import math
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from kiosk.outcomes import Code, Outcome, StepFailed
from kiosk.pages.model import Page, Scan
from kiosk.patchwork.wire import Action
from kiosk.records.record import Record
from kiosk.scanner.model import Abilities, Device
from kiosk.scanner.scanner import Scanner
from kiosk.settings import LANGUAGES, Settings
from kiosk.signing.model import Box, Document, Picture, Spot
from kiosk.station.status import Connection, Status
from kiosk.steps.batch import Batch, Side
from kiosk.steps.collect_signature import Reading, Signing, Welcome
from kiosk.steps.scan_views import Feeding, Finishing, LoadPaper, Problem, Review, Snag, TurnOver
from kiosk.steps.screens import Closing, Idle, Why, Working
from kiosk.ui.keyboard import ALPHABETS
from kiosk.ui.player import Player
from kiosk.ui.screens.idle import Unconfigured
from kiosk.ui.screens.options import Preferences
from kiosk.ui.screens.pin import AskPin
from kiosk.ui.screens.staff import Overview, Preview, TouchTest
from kiosk.ui.screens.time_out import Countdown
from kiosk.ui.window import Window

NAME = "Sample Visitor"
INSTRUCTIONS = "Please bring the referral letter."
AWKWARD = {
    "long": "Read every page of this before you go on. " * 120,
    "unbroken": "W" * 3000,
    "markup": "<h1>Big</h1><img src='x' width=4000> &amp; \u202eback\n\n\nwards {name} %n",
}
DOCUMENT = Document(None, None, ((595, 842),) * 350, Spot(349, Box(60, 700, 200, 50), "", False, (1, 0, 0, 1, 0, 0)))
PROBLEMS = [
    *(Code.NO_SCANNER, Code.NO_PAPER, Code.PAPER_JAM, Code.COVER_OPEN, Code.SCANNER_BUSY, Code.SCANNER_ERROR),
    *(Code.BLANK_DOCUMENT, Code.PAGE_COUNT_MISMATCH, Snag.BACKS_DIFFER, Snag.RESTARTED, Snag.STOPPED),
]
# One for each wording.
ENDINGS = [Code.DECLINED, Code.WANTS_PAPER, Code.NEEDS_STAFF, Code.TIMED_OUT, Code.DOCUMENT_NOT_FOUND, Code.PAPER_JAM]
RECORD = Record(
    *("r1", Path("r1"), "t", "r", "c", "collect_signature@1", {"signer_name": NAME, "document_id": "agreement"}),
    *("2026-08-30T12:04:00Z", "decided", "0" * 64, {}, Outcome("occurred", {}), "accepted", None, "done", [], None),
    *(None, True, False),
)


async def render(page, width):
    return Picture(width, height := round(width * 842 / 595), b"\xff" * (4 * width * height))


async def settle():
    """Each turn of the loop carries a change of size one layout further."""
    for _ in range(4):
        await asyncio.sleep(0)


def batch_of(folder, sides, blank=(2,)):
    """Finished sides, which share one picture."""
    if not (folder / "preview.jpg").exists():
        paper = Image.new("L", (620, 877), 255)
        for line in range(24):
            ImageDraw.Draw(paper).text((60, 60 + line * 30), "A line of the scanned page. " * 2, font_size=19)
        paper.save(folder / "preview.jpg")
    batch = Batch(folder, None)
    for number in range(1, sides + 1):
        page = Page(folder, number in blank, True, "", ())
        batch.sides[number] = Side(number, "whole", Scan(folder, 300), page.preview, page)
    batch.sheets, batch.plan = sides, batch.plan.adding(list(batch.sides))
    return batch


class Stage(Player):
    """A window without a station. `push` and `scribble` go straight to the widget, past the double-tap guard."""

    def __init__(self, size=(1280, 800), **tables):
        settings = Settings.model_validate(tables)
        self.status, self.scanner = Status(), Scanner(settings.scanner)
        super().__init__(Window(settings, self.status, self.scanner), patience=20)
        self.window.open(size)

    def push(self, name):
        """By its English name, in any language."""
        contexts = ("SigningScreen", "ReviewScreen", "NameKeyboard", "OptionsScreen", "Header")
        names = [QApplication.translate(context, name) for context in contexts]
        next(button for name, button in self.buttons().items() if name in names).click()

    def scribble(self, points=60):
        pad, left, kind = self.screen.pad, Qt.MouseButton.LeftButton, QMouseEvent.Type
        for step in range(points + 1):
            at = QPointF(pad.rect().center()) + QPointF(step * 4 - 120, 40 * math.sin(step / 3))
            event = kind.MouseButtonPress if step == 0 else kind.MouseMove if step < points else kind.MouseButtonRelease
            button = Qt.MouseButton.NoButton if event == kind.MouseMove else left
            held = left if step < points else Qt.MouseButton.NoButton
            QApplication.sendEvent(pad, QMouseEvent(event, at, at, button, held, Qt.KeyboardModifier.NoModifier))


@contextmanager
def staged(size=(1280, 800), **tables):
    stage = Stage(size, **tables)
    try:
        yield stage
    finally:
        stage.window.greet(None)
        stage.window.step.show(None)
        stage.window.hide()
        stage.window.deleteLater()


def logo(folder):
    picture = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(picture).rounded_rectangle((20, 20, 280, 280), 70, "#27507a")
    ImageDraw.Draw(picture).ellipse((95, 95, 205, 205), "white")
    picture.save(folder / "logo.png")
    return folder / "logo.png"


def _views(folder, language):
    yield "unconfigured", Unconfigured("patchwork.mint_url is not set.")
    yield from ((f"working {on}", Working(on)) for on in ("opening", "saving"))
    yield "options", Preferences(language, False, True)
    yield "time-out", Countdown(30)
    yield "welcome", Welcome(NAME, INSTRUCTIONS, True)
    yield "welcome bare", Welcome(None, None, False)
    yield "reading", Reading(DOCUMENT, render)
    yield from ((f"why {task}", Why(task)) for task in ("signature", "scan"))
    yield from ((f"closing {ending}", Closing("signature", ending)) for ending in ENDINGS)
    yield "closing withdrawn", Closing("scan", "withdrawn")
    yield from ((f"closing {copy}", Closing("signature", "occurred", copy=copy)) for copy in ("printing", "requested"))
    yield "closing pages", Closing("scan", "occurred", pages=12)
    yield "load feeder", LoadPaper(INSTRUCTIONS, False, True, True, 0)
    yield "load by itself", LoadPaper(None, False, False, True, 0, by_itself=True)
    yield "load glass", LoadPaper(None, True, True, False, 2)
    yield from ((f"turn over {glass}", TurnOver(glass)) for glass in (False, True))
    yield "feeding", Feeding(batch_of(folder, 5))
    yield "finishing", Finishing(batch_of(folder, 5))
    yield from ((f"problem {trouble.name}", Problem(trouble, 11, 12, 22, 30, True)) for trouble in PROBLEMS)
    yield "problem at once", Problem(Code.PAPER_JAM, 0, 1, 0, None, False)
    for trouble in (Snag.FULL, Snag.BACKS_DIFFER, Snag.RESUMED):
        yield f"review {trouble.name}", Review(batch_of(folder, 14), 12, trouble, True)
    yield "pin", AskPin()
    yield "pin wrong", AskPin(was_wrong=True)
    yield "pin wait", AskPin(wait_seconds=15)
    yield "pin unset", AskPin(is_set=False)
    action = Action(thread_id="t", run_id="r", tool_call_id="c", patch_ref="scan_document@1", args=RECORD.args)
    stuck = replace(RECORD, report="refused", report_error="not_pending", delivery="waiting", delivery_error="HTTP 503")
    yield "staff waiting", Overview("waiting", waiting=[action] * 2)
    yield "staff empty", Overview("stuck")
    yield "staff recent", Overview("recent", records=[RECORD] * 50)
    yield "staff stuck", Overview("stuck", records=[stuck], notice="Saved as exports/r1.pdf")
    yield "staff station", Overview("station", facts=["desk, patchwork-kiosk 0.1.0", "Patchwork: online"])
    yield "preview", Preview(DOCUMENT, render)
    yield "touch test", TouchTest()


async def every_scene(stage, folder, language):
    """Yields each scene's name while it is on the screen."""
    show, status, scanner = stage.window.present, stage.status, stage.scanner
    show(Idle())
    yield "idle connecting"
    scanner.found = Abilities(Device("", "", "", ""), True, True, True)
    scanner.changed()
    status.update(connection=Connection.ONLINE)
    yield "idle well"
    status.update(connection=Connection.OFFLINE, unreported=1)
    yield "idle offline"
    scanner.found, scanner.trouble = None, StepFailed(Code.NO_SCANNER, "")
    scanner.changed()
    status.update(connection=Connection.REFUSED, refused=1)
    yield "idle refused"
    status.update(waiting=3)
    for name, view in _views(folder, language):
        show(view)
        yield name
    show(Review(batch_of(folder, 5), None, None, True))
    yield "review"
    stage.push("Remove")
    yield "review removed"
    stage.push("Zoom")
    yield "review zoom"
    show(Signing(True, {}))
    yield "pad empty"
    stage.screen.enter()
    yield "pad unsigned"
    stage.scribble(2)
    stage.screen.enter()
    yield "pad dot"
    stage.scribble()
    yield "pad inked"
    stage.push("Type instead")
    for number in range(len(ALPHABETS)):
        yield f"keyboard {number}"
        stage.push("Other letters")
    QApplication.focusWidget().insert(NAME)
    stage.screen.enter()
    yield "pad typed"


async def awkward_scenes(stage, folder, language):
    """Text from outside, which may have to scroll."""
    show = stage.window.present
    stage.status.update(waiting=120)
    for kind, text in AWKWARD.items():
        show(Welcome(text[:200], text, True))
        yield f"welcome {kind}"
        show(LoadPaper(text, False, True, True, 0))
        yield f"load {kind}"
        show(Unconfigured(text))
        yield f"unconfigured {kind}"
        show(Overview("stuck", records=[replace(RECORD, args={"signer_name": text}, delivery_error=text)], notice=text))
        yield f"staff {kind}"
        show(Signing(True, dict.fromkeys(LANGUAGES, text[:600])))
        yield f"pad {kind}"
        stage.push("Type instead")
        await settle()
        QApplication.focusWidget().insert(text[:100])
        stage.screen.enter()
        yield f"typed {kind}"
