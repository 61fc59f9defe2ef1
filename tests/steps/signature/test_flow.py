"""The step with its real signing worker."""

import asyncio
import json
import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from kiosk import files
from kiosk.api import Choice, Working
from kiosk.api.views import Greeting
from kiosk.outcomes import Code
from kiosk.signing.service import SigningService
from kiosk.steps.signature import views
from kiosk.steps.signature.describe import DescribeDocument
from kiosk.steps.signature.flow import CollectSignature
from kiosk.steps.signature.views import FieldAnswer
from tests.signing import pdfs
from tests.signing.forms import made
from tests.steps.signature.signer import AGREEMENT, ANSWERS, PACKET, Run, failure_of, filed, held, ids, sign
from tests.support import pdf
from tests.trials.bench.long_forms import long_form


@pytest.fixture
def stage(stage):
    stage.context = Run()
    stage.clock.observe(datetime.now(UTC))
    return stage


async def test_the_evidence_is_sealed_with_the_corrected_time(stage, sandbox):
    true_time = datetime.now(UTC) + timedelta(hours=5)
    stage.clock.observe(true_time)
    await sign(stage.begin(CollectSignature, **AGREEMENT, signer_name="Ann Example"))
    result = await stage.result()
    detail, evidence = result.detail, result.manifest["evidence"]
    assert abs(datetime.fromisoformat(detail["signed_at"]) - true_time) < timedelta(minutes=2)
    assert datetime.fromisoformat(evidence["station_clock_at"]) <= datetime.now(UTC)
    assert evidence["original_sha256"] == files.sha256(sandbox.documents / "visitor-agreement.pdf")
    assert (evidence["consent"], evidence["language"], evidence["method"]) == ("I agree.", "de", "typed")
    assert (detail["document_shown"], detail["pages"], detail["pages_viewed"]) == (True, 2, 1)
    assert (detail["name_matches"], result.manifest["typed_name"]) == (False, "Sample Visitor")
    assert "Sample Visitor" not in json.dumps(detail)
    verdict = await stage.step.signing.verify(result.pdf)
    assert verdict.ok and vars(verdict.signatures[0].evidence) == evidence
    closing = stage.step.closing(result)
    assert [closing.place.detail()] == detail["places_signed"] and (await closing.render(1, 100)).width == 100


async def test_a_packet_is_described_filled_in_initialled_signed_and_countersigned(stage):
    stage.tables["signing"] = {"share_values": True}
    stage.begin(DescribeDocument, document_id=PACKET["document_id"])
    described = (await stage.result()).detail
    assert described["pages"] == 4 and {"patient_signature", "clinician_signature"} < set(ids(described["places"]))
    assert not list(stage.folder.iterdir())

    await sign(person := stage.begin(CollectSignature, **PACKET))
    first = await filed(stage, "first")
    assert [view.field.name for view in person.seen if isinstance(view, views.Filling)] == list(ANSWERS)
    assert ids(first.detail["places_initialled"]) == ["payment_initials", "records_initials"]
    assert (ids(first.detail["places_open"]), first.detail["required_empty"]) == (["clinician_signature"], [])
    assert first.detail["values"]["birth_date"] == held(first.pdf)["birth_date"] == "03/04/1980"
    assert held(first.pdf)["patient_date"] and not held(first.pdf)["clinician_date"]
    assert "Zoë’s ear" in pdf.text(first.pdf) and "Zoë’s ear" in first.text

    second_signer = {"from_record": "first", "places": ["clinician_signature"]}
    stage.begin(CollectSignature, **second_signer, fill=["reason"])
    assert "'reason' is locked by an earlier signature" in (await failure_of(stage)).reason
    await sign(person := stage.begin(CollectSignature, **second_signer))
    second = await filed(stage, "second")
    asked = {view.field.name for view in person.seen if isinstance(view, views.Filling)}
    assert {"phone", "allergies"} <= asked and not asked & {*ANSWERS, *PACKET["values"], "clinician_date"}
    assert second.pdf.read_bytes().startswith(first.pdf.read_bytes()) and second.detail["places_open"] == []
    assert (await stage.step.signing.verify(second.pdf)).ok and "separate_copy" not in second.detail
    assert second.detail["document_id"] == "intake-packet"
    assert second.detail["values"].items() > first.detail["values"].items() and "Zoë’s ear" in second.text

    alone = {"document_id": PACKET["document_id"], "field": "clinician_signature", "fill": "none", "initials": []}
    await sign(stage.begin(CollectSignature, **alone))
    copy = (await stage.result()).detail
    assert (copy["separate_copy"], copy["separate_from"]) == (True, ["first", "second"])
    assert copy["required_empty"] == ["full_name", *ANSWERS] and copy["fields_empty"] == len(described["fields"]) - 1


async def test_what_a_seal_has_locked_still_counts_in_later_outcomes(stage, sandbox):
    with made.new("") as form:
        made.parent(form, "agree", "Btn", [made.button(form, "Yes", 20, 250)], Ff=made.REQUIRED)
        made.field(form, "total", (20, 220, 200, 240), Ff=made.READ_ONLY, V="9")
        for number in (1, 2):
            made.field(form, f"ink{number}", (20, 70 * number, 220, 70 * number + 30), TU="Signature", Ff=made.REQUIRED)
        form.save(sandbox.documents / "two.pdf")
    stage.tables["signing"] = {"share_values": True}
    await sign(stage.begin(CollectSignature, document_id="two", field="ink1", values={"agree": False}, fill="none"))
    first = (await filed(stage, "first")).detail
    await sign(stage.begin(CollectSignature, from_record="first", fill="none"))
    for detail in (first, (await stage.result()).detail):
        assert (detail["required_empty"], detail["fields_empty"]) == (["agree"], 1) and "total" not in detail["values"]


async def test_a_long_form_is_described_in_parts_that_each_name_its_required_fields(stage, sandbox):
    with made.opened(long_form(7, 50)) as form:
        made.field(form, "last", (40, 20, 200, 40), page=6, Ff=made.REQUIRED)
        form.save(sandbox.documents / "long.pdf")
    names, skip = [], 0
    while skip is not None:
        stage.begin(DescribeDocument, document_id="long", skip_fields=skip)
        detail = (await stage.result()).detail
        names += [field["name"] for field in detail["fields"]]
        assert len(json.dumps(detail)) < 15_000 and len(names) + detail.get("fields_left_out", 0) == 351
        skip = detail.get("next_skip_fields")
        assert skip is None or detail["required_empty"] == ["last"]
    assert len(set(names)) == 351 and names[-1] == "last"


async def test_a_field_that_is_tapped_before_the_form_is_whole_opens_after_a_notice(stage, sandbox, monkeypatch):
    (sandbox.documents / "long.pdf").write_bytes(long_form(4, 50))
    may_read, with_whole_form = asyncio.Event(), SigningService.with_whole_form

    async def held_up(service, document):
        await may_read.wait()
        return await with_whole_form(service, document)

    monkeypatch.setattr(SigningService, "with_whole_form", held_up)
    view = await sign(person := stage.begin(CollectSignature, document_id="long", fill="none"), until=views.Reading)
    tapped, _ = view.pages.fields[0][3]
    person.answer(tapped)
    async with asyncio.timeout(5):
        while person.seen[-1] is view:
            await asyncio.sleep(0.01)
    assert person.seen[-1] == Working("opening")
    may_read.set()
    assert (await person.sees(views.Filling)).field.name == tapped.name and 3 in view.pages.fields


async def test_answers_outlast_a_power_cut_and_a_changed_source(stage, sandbox):
    person = stage.begin(CollectSignature, **PACKET)
    await sign(person, until=views.Filling)
    person.answer(FieldAnswer("3.4.1980", Choice.GO))
    (await person.sees(views.Filling)).keep("Email")
    await stage.interrupt()
    unsigned = await stage.step.salvage()  # as for an action that is withdrawn, and then comes back
    assert unsigned.detail["signed"] is False and not held(unsigned.pdf)["patient_signature"]
    assert held(unsigned.pdf).items() >= {"birth_date": "03/04/1980", "full_name": "Sample Visitor"}.items()
    shutil.copy(sandbox.documents / "visitor-agreement.pdf", sandbox.documents / "intake-packet.pdf")
    view = await sign(person := stage.begin(CollectSignature, **PACKET), until=views.Filling)
    assert isinstance(person.seen[1], Greeting) and (view.field.name, view.given) == ("contact_by", "Email")
    await sign(person)
    result = await stage.result()
    assert "03/04/1980" in pdf.text(result.pdf) and "1980" not in json.dumps(result.detail | result.manifest)


async def test_a_long_form_is_read_whole_after_the_greeting_but_its_request_is_checked_before(stage, sandbox):
    with made.opened(long_form(5, 50)) as form:
        made.field(form, "last", (40, 20, 200, 40), page=4, Ff=made.REQUIRED, AA=made.scripts(C="event.value = 1"))
        made.field(form, "ink", (300, 20, 500, 50), page=3, TU="Signature")
        form.save(sandbox.documents / "long.pdf")
    for wrong, named in (({"values": {"field 2 4": "Maybe"}}, "'Yes'"), ({"fill": ["lastt"]}, "'last'")):
        person = stage.begin(CollectSignature, document_id="long", **wrong)
        assert named in (await failure_of(stage)).reason
        assert not any(isinstance(view, Greeting) for view in person.seen)
    person = stage.begin(CollectSignature, document_id="long", values={"field 2 0": "Given"}, fill="required")
    view = await sign(person, until=views.Filling)
    assert (view.field.name, view.total) == ("last", 1) and len(view.pages.fields[4]) == 51
    person.answer(FieldAnswer("Typed", Choice.GO))
    await sign(person)
    result = await stage.result()
    assert held(result.pdf).items() >= {"field 2 0": "Given", "last": "Typed"}.items()
    assert ids(result.detail["places_signed"]) == ["ink"] and result.detail["fields_empty"] == 249
    assert result.detail["calculates_by_script"]


async def test_a_request_that_cannot_work_fails_before_anyone_is_greeted(stage):
    requests = [
        ({"document_id": "nothing"}, Code.DOCUMENT_NOT_FOUND, "nothing"),
        ({"from_record": "unknown"}, Code.DOCUMENT_NOT_FOUND, "unknown"),
        ({"places": ["patient_signatur"]}, Code.INVALID_ARGS, "patient_signatur"),
        ({"values": {"plan": "Gold"}}, Code.INVALID_ARGS, "'Family'"),
        ({"fill": ["full_nam"]}, Code.INVALID_ARGS, "'full_name'"),
    ]
    for change, code, named in requests:
        person = stage.begin(CollectSignature, **PACKET | change)
        failure = await failure_of(stage)
        assert failure.code is code and named in failure.reason
        assert not any(isinstance(view, Greeting) for view in person.seen)


async def test_the_ink_goes_where_the_person_picks(stage, sandbox):
    form = pdfs.new(pdfs.prose(760, 700))
    pdfs.add_field(form, "consent", (170, 590, 380, 630))
    pdfs.add_field(form, "refuse", (170, 440, 380, 480))
    (sandbox.documents / "choice.pdf").write_bytes(pdfs.saved(form))
    view = await sign(person := stage.begin(CollectSignature, document_id="choice"), until=views.PickingPlace)
    assert view.picked is None
    person.answer(view.places[1])
    await sign(person)
    detail = (await stage.result()).detail
    assert (ids(detail["places_signed"]), ids(detail["places_open"])) == (["refuse"], ["consent"])
    assert held(stage.step.pdf)["refuse"] and not held(stage.step.pdf)["consent"]


async def test_without_a_source_nobody_is_told_that_a_document_was_shown(stage):
    del stage.tables["documents"]
    await sign(person := stage.begin(CollectSignature, **AGREEMENT))
    assert (await filed(stage, "first")).detail["document_shown"] is False and person.view.on == "saving"
    await sign(person := stage.begin(CollectSignature, **AGREEMENT, from_record="first"))
    assert (await stage.result()).detail["document_shown"] is False
    assert [view.pages for view in person.seen if isinstance(view, views.Signing)] == [None]
    stage.begin(DescribeDocument, **AGREEMENT)
    assert (await failure_of(stage)).code is Code.DOCUMENT_UNAVAILABLE


async def test_a_copy_goes_to_cups_and_the_agent_hears_whether_it_did(stage, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    stage.tables["signing"] = {"printer": "desk; rm"}
    for status in (0, 1):
        (tmp_path / "lp").write_text(f'#!/bin/sh\necho "$@" >"$0.arguments"\ncat >"$0.pdf"\nexit {status}\n')
        (tmp_path / "lp").chmod(0o700)
        await sign(stage.begin(CollectSignature, **AGREEMENT), copy=True)
        result = await filed(stage, str(status))
        assert (result.detail["copy_requested"], result.detail["copy_sent_to_printer"]) == (True, status == 0)
        assert "-d desk; rm " in (tmp_path / "lp.arguments").read_text()
        assert files.sha256(tmp_path / "lp.pdf") == files.sha256(result.pdf)
