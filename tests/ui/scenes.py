"""Every state of every screen."""

from kiosk.api import Choose, Notice, Phrase
from kiosk.api.views import AskAccessCode, AskBirthDate, Greeting, Idle, Subject, WaitingList, Working
from kiosk.outcomes import Code, StepFailed
from kiosk.scanner.model import Abilities, Device
from kiosk.station.status import Connection
from kiosk.ui.screens.help import HelpWanted
from kiosk.ui.screens.idle import Unconfigured
from kiosk.ui.screens.options import Preferences
from kiosk.ui.screens.time_out import Countdown
from tests.steps.scan import scenes as scan
from tests.steps.signature import scenes as signature
from tests.ui.staff import scenes as staff
from tests.ui.stage import AWKWARD

PARTS = (signature, scan, staff)


def _views(folder, language):
    yield "unconfigured", Unconfigured("patchwork.mint_url is not set.")
    yield from ((f"working {on}", Working(on)) for on in ("opening", "saving"))
    yield "options", Preferences(language, False, True)
    yield "options speech", Preferences(language, False, False, speech=True)
    yield "help", HelpWanted()
    yield "greeting", Greeting(Subject("Sample V."))
    yield "waiting nobody", WaitingList(())
    yield (
        "waiting list",
        WaitingList((Subject("Sample V.", "intake", Phrase("Signature")), Subject(None, "invoice")) * 9),
    )
    yield "access code", AskAccessCode(True, 2)
    yield "access birth date", AskBirthDate(False, 3)
    yield "access to decline", AskBirthDate(False, 3, to_decline=True)
    yield "time-out", Countdown(30)
    yield "notice", Notice(Phrase("Thank you"), (Phrase("Please ask at the desk."),))
    yield "choose", Choose(Phrase("How was your visit?"), (Phrase("Good"), Phrase("Fair"), Phrase("Poor")))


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
    scanner.found, scanner.fault = None, StepFailed(Code.NO_SCANNER, "")
    scanner.changed()
    status.update(connection=Connection.REFUSED, refused=1)
    yield "idle refused"
    status.update(waiting=3)
    stage.window.show_subject(Subject("Sample Visitor", "Visitor agreement"))
    for name, view in _views(folder, language):
        show(view)
        yield name
    for part in PARTS:
        async for name in part.scenes(stage, folder, language):
            yield name


async def awkward_scenes(stage, folder, language):
    """Text from outside, which may have to scroll."""
    stage.status.update(waiting=120)
    for kind, text in AWKWARD.items():
        stage.window.present(Unconfigured(text))
        yield f"unconfigured {kind}"
        for part in PARTS:
            async for name in part.awkward(stage, kind, text):
                yield name
