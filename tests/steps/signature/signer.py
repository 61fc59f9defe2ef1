"""A person who answers without a window, and what the step then stores."""

import asyncio

import pikepdf
import pytest

from kiosk.api import Choice, Context, EarlierRecord
from kiosk.outcomes import StepFailed
from kiosk.sandbox.console.examples import EXAMPLES
from kiosk.signing.model import Typed
from kiosk.steps.signature import views
from kiosk.steps.signature.views import FieldAnswer, Signed

AGREEMENT = {"document_id": "visitor-agreement"}
PACKET = EXAMPLES["packet"].args
ANSWERS = {"birth_date": "3-4-1980", "contact_by": "Post", "reason": "Zoë’s ear", "privacy_notice": True}


class Run(Context):
    """Keeps the records of one run."""

    def __init__(self):
        self.records, self.released = {}, asyncio.Event()

    async def record(self, record_id):
        return self.records.get(record_id) or await super().record(record_id)

    async def records_of_run(self):
        return list(self.records.values())

    def release_screen(self, closing):
        self.released.set()


async def sign(person, name="Sample Visitor", copy=False, until=views.Signing):
    """Goes on at every screen, up to the given one. Returns that, or signs if it is the pad."""
    while True:
        view = await person.sees(object)
        if isinstance(view, until) and until is not views.Signing:
            return view
        match view:
            case views.Signing():
                return person.answer(Signed(Typed(name), "I agree.", "de", copy))
            case views.Reading():
                view.pages.viewed.add(0)
                person.answer(Choice.GO)
            case views.Filling():
                person.answer(FieldAnswer(ANSWERS.get(view.field.name, view.given), Choice.GO))
            case views.ConfirmingPlace():
                person.answer(True)
            case views.Initialling():
                person.answer(Typed("SV"))
            case _:
                person.answer(Choice.GO)


async def filed(stage, record_id):
    result = await stage.result()
    stage.context.records[record_id] = EarlierRecord(record_id, "collect_signature", {}, result.detail, result.pdf)
    stage.next_record()
    return result


async def failure_of(stage):
    with pytest.raises(StepFailed) as failure:
        await stage.result()
    return failure.value


def held(file):
    with pikepdf.open(file) as document:
        return {str(field.T): field.get("/V") and str(field.V) for field in document.Root.AcroForm.Fields}


def ids(places):
    return [place["id"] for place in places]
