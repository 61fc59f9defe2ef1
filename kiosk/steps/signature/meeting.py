"""From the request to the person's confirmed signature."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import NoReturn

from kiosk.api import Step
from kiosk.signing.forms.model import Field, Widget
from kiosk.signing.geometry import Picture
from kiosk.signing.model import Evidence, PreparedDocument, Sitting, Typed
from kiosk.signing.places import matching
from kiosk.signing.reflow.model import Paragraph
from kiosk.signing.service import SigningService
from kiosk.steps.signature.answer_file import AnswerFile
from kiosk.steps.signature.arguments import SignatureArguments
from kiosk.steps.signature.confirmed import Confirmed
from kiosk.steps.signature.dialogue import Agreed, Dialogue
from kiosk.steps.signature.filling import FormFilling
from kiosk.steps.signature.form_state import FormState
from kiosk.steps.signature.original import fetch_original, work_folder
from kiosk.steps.signature.views import Pages
from kiosk.waiting import first

_WARM_SECONDS = 20


async def meet(step: Step[SignatureArguments], signing: SigningService) -> tuple[PreparedDocument, Confirmed]:
    """Whatever is wrong with the request or the document is raised before the person is greeted."""
    args, work = step.args, work_folder(step.folder)
    signing.warm()
    answer_file = AnswerFile(work)
    stored = await answer_file.load()
    original = await fetch_original(step, keep=bool(stored.values))  # answers belong to the pages they were given on
    named = frozenset([*args.values, *(args.fill if isinstance(args.fill, tuple) else ()), *stored.values])
    document = await signing.prepare_document(
        original.file, work, document_id=original.name, request=args.place_request, now=step.clock.now(), first=named
    )
    selection = matching.select(document, args.place_request)
    state = await asyncio.to_thread(FormState, document, args, stored.values)
    pages = await asyncio.to_thread(_pages, signing, document, state)
    filling = FormFilling(step, state, pages, answer_file, stored.at_field)

    async def talk() -> Confirmed:
        await step.greet()
        shown = step.clock.moment()
        agreed = await Dialogue(step, pages, original, selection, state, filling).run()
        signed = step.clock.moment()
        ids = tuple(place.id for place in agreed.places)
        confirmed = Confirmed(
            sitting=Sitting(
                agreed.signed.mark, ids, signed.time.date(), agreed.initials, state.values, state.left_as_given
            ),
            evidence=_evidence(step, document, agreed, original.is_the_document, len(pages.viewed)),
            copy_requested=agreed.signed.copy_requested,
            corrected=tuple(name for name in args.values if name in state.from_person),
        )
        return confirmed.at(step.clock.corrected(shown), signed)

    async def work_meanwhile() -> NoReturn:
        if document.form.unread:
            await asyncio.to_thread(state.take, await signing.with_whole_form(document))
            pages.fields = await asyncio.to_thread(_by_page, state)
            state.is_whole.set()
        while True:
            await asyncio.sleep(_WARM_SECONDS)
            signing.warm()

    try:
        confirmed = await first(talk(), work_meanwhile())
    finally:
        await answer_file.flush()
    return state.document, confirmed


def _pages(signing: SigningService, document: PreparedDocument, state: FormState) -> Pages:
    async def render(page: int, width: int) -> Picture:
        if page in document.form.unread:  # a page that can be seen can be tapped
            await state.is_whole.wait()
        return await signing.render(document.shown, page, width, state.form.entries(state.values, page))

    async def paragraphs(page: int) -> Sequence[Paragraph]:
        return await signing.paragraphs(document.shown, page, state.form.entries(state.values, page))

    return Pages(document.shown.pages, render, paragraphs, _by_page(state))


def _by_page(state: FormState) -> dict[int, list[tuple[Field, Widget]]]:
    fields: dict[int, list[tuple[Field, Widget]]] = defaultdict(list)
    for field in state.editable:
        for widget in field.widgets:
            fields[widget.page].append((field, widget))
    return {page: on_page for page, on_page in fields.items() if page not in state.form.unread}


def _evidence(
    step: Step[SignatureArguments], document: PreparedDocument, agreed: Agreed, shown: bool, pages_viewed: int
) -> Evidence:
    """Without its times, which `Confirmed.at` sets."""
    args, mark = step.args, agreed.signed.mark
    return Evidence(
        document_id=document.id,
        signer_name=args.signer_name,
        consent=agreed.signed.consent,
        language=agreed.signed.language,
        method="typed" if isinstance(mark, Typed) else "drawn",
        station=step.settings.station.name,
        run_id=step.key[0],
        tool_call_id=step.key[1],
        original_sha256=document.original_sha256,
        shown_at="",
        signed_at="",
        station_clock_at=None,
        document_shown=shown,
        typed_name=mark.name if isinstance(mark, Typed) else None,
        from_record=args.from_record,
        checked_by=args.access_check,
        pages_viewed=pages_viewed,
    )
