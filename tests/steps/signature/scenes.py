"""Every state of the signature's screens."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication

from kiosk.api import thanks
from kiosk.api.views import DeclineReason
from kiosk.outcomes import Code
from kiosk.settings import LANGUAGES
from kiosk.signing.forms.answers import Problem
from kiosk.signing.forms.model import Choice
from kiosk.steps.signature import views, wording
from kiosk.steps.signature.flow import CollectSignature
from tests.steps.signature.samples import FIELDS, INITIALS, PLACE, PLACES, filling, pages, reading, signing
from tests.ui.stage import INSTRUCTIONS, NAME, render, settle

# One for each wording.
ENDINGS = [Code.DECLINED, Code.WANTS_PAPER, Code.NEEDS_STAFF, Code.TIMED_OUT, Code.DOCUMENT_NOT_FOUND, Code.PAPER_JAM]


def _views():
    yield "instructions", views.Instructions(INSTRUCTIONS, offers_not_me=True)
    yield "reading back", reading(can_go_back=True)
    yield "checking", views.Checking(pages(), (PLACE,), True)
    yield from ((f"filling {name}", filling(name)) for name in FIELDS)
    yield "filling too long", filling("Email", problem=wording.problem(Problem("too_long", "", 12)))
    yield "filling missing", filling("Full name", problem=wording.missing(FIELDS["Full name"]))
    yield (
        "filling long label",
        filling("Email", field=replace(FIELDS["Email"], label="E-mail address of your next of kin, if any")),
    )
    yield "filling shared", filling("Email", field=replace(FIELDS["Email"], shares_label=True, context="Guardian"))
    yield "filling tapped", filling("Date of birth", number=None, can_skip_the_rest=False)
    yield "place confirm", views.ConfirmingPlace(pages(), PLACE, 1, 3)
    yield "place initials", views.ConfirmingPlace(pages(), INITIALS, 2, 3, optional=True)
    yield "pad initials", views.Initialling(NAME, "visitor-agreement", pages(), (INITIALS,), True)
    yield "pad no document", signing(pages=None, signer_name=None, can_go_back=False, offers_not_me=True)
    yield "saving failed", views.SavingFailed()
    yield "decline signature", DeclineReason(CollectSignature.wording)
    yield from ((f"closing {ending}", CollectSignature.closing_without_result(ending)) for ending in ENDINGS)
    closing = vars(thanks(*wording.saved(copy_requested=True)))
    yield "closing signed", views.Closing(**closing, render=render, place=PLACE, page_size=(595, 842))


async def scenes(stage, folder, language):
    show = stage.window.present
    for name, view in _views():
        show(view)
        yield name
    show(filling("Full name"))
    stage.push("Other letters")
    yield "filling other letters"
    show(reading(offers_not_me=True))
    yield "reading"
    stage.screen.show_text(True)
    yield "reading text"
    show(views.PickingPlace(pages(), PLACES))
    yield "place pick"
    stage.screen.enter()
    yield "place not picked"
    stage.screen.picks[1]()
    yield "place picked"
    show(signing())
    yield "pad empty"
    stage.screen.enter()
    yield "pad unsigned"
    stage.scribble(2)
    stage.screen.enter()
    yield "pad dot"
    stage.scribble()
    yield "pad inked"
    stage.push("Type instead")
    yield "keyboard"
    stage.push("Other letters")
    yield "keyboard other letters"
    QApplication.focusWidget().insert(NAME)
    stage.screen.enter()
    yield "pad typed"


async def awkward(stage, kind, text):
    show = stage.window.present
    show(views.Instructions(text))
    yield f"instructions {kind}"
    show(filling("Full name", field=replace(FIELDS["Full name"], label=text), given=text))
    yield f"filling {kind}"
    show(filling("Contact by", field=replace(FIELDS["Contact by"], label=text, choices=(Choice(text, ""),) * 3)))
    yield f"choosing {kind}"
    show(views.PickingPlace(pages(), tuple(replace(place, label=text) for place in PLACES)))
    yield f"place pick {kind}"
    show(views.ConfirmingPlace(pages(), replace(PLACE, label=text), 1, 2))
    yield f"place confirm {kind}"
    show(signing(signer_name=text[:200], document_name=text[:500], consent=dict.fromkeys(LANGUAGES, text[:600])))
    yield f"pad {kind}"
    stage.push("Type instead")
    await settle()
    QApplication.focusWidget().insert(text[:100])
    stage.screen.enter()
    yield f"typed {kind}"
