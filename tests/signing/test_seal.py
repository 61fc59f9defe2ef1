import asyncio
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime

import pikepdf
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from asn1crypto import tsp
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic import TypeAdapter
from pyhanko.pdf_utils.generic import NameObject, StreamObject, TextStringObject
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign.signers import PdfTimeStamper
from pyhanko.sign.timestamps import DummyTimeStamper
from pyhanko.sign.validation import DocumentSecurityStore

from kiosk.outcomes import Code, KioskError, StepFailed
from kiosk.signing import evidence
from kiosk.signing.model import Evidence, Mark, SealSettings, Typed
from kiosk.signing.service import SigningService
from kiosk.signing.verdict import Verdict
from tests.signing import pdfs
from tests.signing.certificates import issue
from tests.signing.desk import EVIDENCE, handwriting, is_ink, output, pixels

pytestmark = pytest.mark.asyncio(loop_scope="module")
PLAIN = pdfs.saved(pdfs.new())


@pytest.fixture(scope="module")
def clock():
    holder = issue("Time", key=rsa.generate_private_key(65537, 2048), timestamping=True).signer()
    return DummyTimeStamper(
        holder.signing_cert, holder.signing_key, fixed_dt=datetime(2024, 5, 6, 7, 8, 10, tzinfo=UTC)
    )


async def test_the_record_page_states_document_time_and_signer(desk):
    signed = await desk.sign(None, document_id="договор (7)\\", consent="Word " * 2000)
    words = output("pdftotext", signed.file, "-").decode()
    assert all(part in words for part in ("договор (7)\\", "2024-05-06 07:08:09 UTC", "Ann Example", "Word…"))
    assert (signed.document.shown.pages, signed.document.original_sha256) == ((), None)
    assert is_ink(pixels(signed.file)).sum() > 1000
    assert [status.bottom_line for status in await desk.statuses(signed.file)] == [True]


@pytest.mark.parametrize("name", ["Zażółć Gęślą", "Фёдор Иванов", "王小明", "A) Tj (\\"])
async def test_a_typed_name_is_the_ink_and_the_caption(desk, name):
    signed = await desk.sign(PLAIN, Typed(name), method="typed")
    assert output("pdftotext", signed.file, "-").decode().count(name) == 2
    assert is_ink(pixels(signed.file)).sum() > 300
    assert (await desk.service.verify(signed.file)).signatures[0].signer == name


async def test_a_low_field_has_its_caption_beside_the_ink(desk):
    signed = await desk.sign(pdfs.saved(pdfs.with_field((300, 100, 500, 113))))
    assert b"Ann Example" in output("pdftotext", signed.file, "-")


async def test_the_seal_covers_the_evidence_and_states_the_corrected_time(desk):
    odd = {"signer_name": "Ann\x1b[2J\u202e", "station_clock_at": "1999-01-01T00:00:00Z", "consent": "同意します。"}
    signed = await desk.sign(PLAIN, **odd)
    verdict = await desk.service.verify(signed.file)
    (finding,) = verdict.signatures
    assert finding.evidence == signed.evidence and vars(finding.evidence).items() >= odd.items()
    assert (finding.signed_at, finding.trust, finding.since) == (EVIDENCE.signed_at, "this_station", "nothing")
    assert finding.certificate_sha256 == signed.sealed.certificate_sha256
    assert all(line.isprintable() for line in verdict.describe().split("\n")) and "1999" in verdict.describe()
    for kind, value in [(Verdict, verdict), (Evidence, finding.evidence)]:
        assert TypeAdapter(kind).validate_json(TypeAdapter(kind).dump_json(value)) == value


@pytest.mark.parametrize("mark", [handwriting(), Typed("Ann")], ids=["drawn", "typed"])
async def test_a_mark_survives_json(mark):
    assert TypeAdapter(Mark).validate_json(TypeAdapter(Mark).dump_json(mark)) == mark


def with_a_new_page_content(content):
    writer, changed = IncrementalPdfFileWriter(io.BytesIO(content)), io.BytesIO()
    writer.add_stream_to_page(0, writer.add_object(StreamObject(stream_data=b"0 0 595 842 re f")))
    writer.write(changed)
    return changed.getvalue()


CHANGES = {
    "header": lambda content: content.replace(b"%PDF-1.", b"%PDF-2.", 1),
    "evidence": lambda content: content.replace(b"call", b"fall"),
    "appended bytes": lambda content: content + b"\n% more",
    "appended revision": with_a_new_page_content,
    "rewritten": lambda content: pdfs.saved(pikepdf.open(io.BytesIO(content))),
    "cut off": lambda content: content[:-300],
    "signature removed": lambda content: content[: len(PLAIN)],
    "emptied": lambda content: b"",
}


@pytest.mark.parametrize("change", CHANGES)
async def test_any_change_is_found(desk, change):
    file = (await desk.sign(PLAIN)).file
    file.write_bytes(CHANGES[change](file.read_bytes()))
    verdict = await desk.service.verify(file)
    assert not verdict.ok and verdict.summary.startswith("Not valid")


async def test_a_later_seal_does_not_hide_a_change(desk):
    changed = with_a_new_page_content((await desk.sign(PLAIN)).file.read_bytes())
    verdict = await desk.service.verify((await desk.sign(changed)).file)
    assert not verdict.ok and [each.since for each in verdict.signatures] == ["changed", "nothing"]


def with_first_value_changed(content):
    writer = IncrementalPdfFileWriter(io.BytesIO(content))
    if writer.prev.encrypted:
        writer.encrypt("")
    field = writer.root["/AcroForm"]["/Fields"][0]
    field["/V"] = TextStringObject("Someone else")
    field.pop("/AP", None)
    writer.update_container(field)
    writer.write_in_place()
    return writer.prev.stream.getvalue()


async def test_a_form_value_that_changed_between_two_seals_is_named(desk, stranger):
    form = pdfs.saved(pdfs.add_field(pdfs.new(), "Name", (72, 640, 300, 690), "/Tx"))
    signed = await desk.sign(with_first_value_changed(await pdfs.signed_elsewhere(form, stranger)))
    verdict = await desk.service.verify(signed.file)
    assert [each.since for each in verdict.signatures] == ["form_values", "nothing"]
    assert "Changed before it 'Name'" in verdict.describe()


@pytest.mark.parametrize("options", [{}, {"encryption": pikepdf.Encryption(owner="owner")}], ids=["open", "protected"])
async def test_a_later_seal_does_not_hide_a_change_to_a_locked_value(desk, options):
    form = pdfs.saved(pdfs.add_field(pdfs.new(), "Name", (72, 640, 300, 690), "/Tx"), **options)
    first = await desk.sign(form, values={"Name": "Ann"})
    verdict = await desk.service.verify((await desk.sign(with_first_value_changed(first.file.read_bytes()))).file)
    assert not verdict.ok and verdict.signatures[0].since == "changed"


@pytest.mark.parametrize(("font", "since"), [("/Helvetica", "signatures"), ("/Symbol", "changed")])
async def test_rewritten_resources_are_a_change_only_if_they_differ(desk, font, since):
    writer = IncrementalPdfFileWriter(io.BytesIO((await desk.sign(PLAIN)).file.read_bytes()))
    page = writer.root["/Pages"]["/Kids"][0]
    page["/Resources"]["/Font"]["/Helv"]["/BaseFont"] = NameObject(font)
    page["/Resources"] = writer.add_object(page["/Resources"])
    page["/Contents"] = writer.add_object(StreamObject(stream_data=page["/Contents"].data))
    writer.update_container(page)
    writer.write_in_place()
    verdict = await desk.service.verify((await desk.sign(writer.prev.stream.getvalue())).file)
    assert verdict.signatures[0].since == since


async def test_validation_data_may_follow_the_last_seal_and_nothing_else_may(desk, stranger):
    file = (await desk.sign(PLAIN)).file
    sealed = file.read_bytes()
    with file.open("r+b") as stream:
        DocumentSecurityStore.add_dss(stream, None, certs=[stranger.signing_cert])
    verdict = await desk.service.verify(file)
    assert verdict.ok and verdict.signatures[0].since == "validation_data"
    assert (await desk.service.verify((await desk.sign(file.read_bytes())).file)).ok

    file.write_bytes(with_a_new_page_content(file.read_bytes()))
    assert not (await desk.service.verify(file)).ok
    retitled = IncrementalPdfFileWriter(io.BytesIO(sealed))
    retitled.document_meta.title = "Something else"
    retitled.update_root()
    with file.open("wb") as stream:
        retitled.write(stream)
    assert not (await desk.service.verify(file)).ok


async def test_evidence_of_any_version_is_read():
    released = {key: value for key, value in vars(EVIDENCE).items() if isinstance(value, str)}
    released |= {"original_sha256": None, "station_clock_at": None}
    assert evidence.from_text(json.dumps(released)) == EVIDENCE and EVIDENCE.version == 1
    later = evidence.from_text(json.dumps(released | {"version": 9, "new": [1], "time_checked": "partly"}))
    assert later == replace(EVIDENCE, version=9)
    assert [evidence.from_text(each) for each in ("", "[]", "7", '{"consent": 1}')] == [None] * 4


async def test_an_unchecked_time_is_called_so_in_the_caption_and_by_verify(desk):
    signed = await desk.sign(PLAIN, time_checked=False)
    assert b"UTC (unchecked)" in output("pdftotext", signed.file, "-")
    assert "could not be checked" in (await desk.service.verify(signed.file)).describe()


async def test_the_last_seal_must_be_the_trusted_one(desk, stranger):
    assert (await desk.service.verify((await desk.sign(await pdfs.signed_elsewhere(PLAIN, stranger))).file)).ok
    file = (await desk.sign(PLAIN)).file
    file.write_bytes(await pdfs.signed_elsewhere(file.read_bytes(), stranger))
    verdict = await desk.service.verify(file)
    assert not verdict.ok and [each.trust for each in verdict.signatures] == ["this_station", "unknown"]


async def test_an_archives_timestamp_is_no_change(desk, clock):
    file = (await desk.sign(PLAIN)).file
    stamped = await PdfTimeStamper(clock).async_timestamp_pdf(
        IncrementalPdfFileWriter(io.BytesIO(file.read_bytes())), "sha256"
    )
    file.write_bytes(stamped.getvalue())
    assert (await desk.service.verify(file)).ok
    assert (await desk.service.verify((await desk.sign(stamped.getvalue())).file)).ok


async def test_another_station_trusts_only_what_it_is_told_to_and_makes_no_key(desk, other_desk, tmp_path):
    file = (await desk.sign(PLAIN)).file
    namesake, colleague = other_desk(), other_desk(trusted_files=(desk.certificate,))
    verdicts = await asyncio.gather(namesake.service.verify(file), colleague.service.verify(file))
    assert [(each.ok, each.signatures[0].trust) for each in verdicts] == [(False, "unknown"), (True, "trusted")]
    assert "will make" in await namesake.service.check_seal()
    assert not namesake.certificate.parent.exists()
    with pytest.raises(KioskError, match="cannot be read"):
        await namesake.service.verify(tmp_path / "missing.pdf")


async def test_the_organisations_key_is_trusted_through_its_authority(other_desk, tmp_path):
    authority = issue("Clinic Root", authority=True)
    holder = issue("Clinic", authority, key=rsa.generate_private_key(65537, 2048))
    station, auditor = (
        other_desk(**holder.pkcs12(tmp_path)),
        other_desk(trusted_files=(authority.pem(tmp_path / "ca"),)),
    )
    auditor.service.warm()
    file = (await station.sign(PLAIN)).file
    assert "'Clinic', valid until 2200" in await station.service.check_seal()
    assert (await station.service.verify(file)).signatures[0].trust == "this_station"
    assert (await auditor.service.verify(file)).signatures[0].trust == "trusted"

    impostor = issue("Clinic", issue("Clinic Root", authority=True))
    file.write_bytes(await pdfs.signed_elsewhere(PLAIN, impostor.signer()))
    assert not (await auditor.service.verify(file)).ok
    (tmp_path / "ca").write_text("no certificate")
    with pytest.raises(KioskError, match="trusted_files"):
        await auditor.service.check_seal()


async def test_a_key_that_cannot_seal_fails_before_anyone_signs(other_desk, tmp_path):
    station = other_desk(**issue("Clinic").pkcs12(tmp_path))
    for holder, password, mend in [
        (issue("Clinic"), "wrong", "password"),
        (issue("Old", until=2010), "sesame", "2010"),
    ]:
        holder.pkcs12(tmp_path, password)
        with pytest.raises(KioskError, match=mend):
            await station.service.check_seal()
        with pytest.raises(StepFailed) as failure:
            await station.prepare(PLAIN)
        assert failure.value.code == Code.INTERNAL_ERROR
    await station.prepare(PLAIN, now=datetime(2005, 1, 1, tzinfo=UTC))


async def test_the_stations_key_is_private_and_valid_whatever_the_clock(desk):
    await desk.sign(None)
    assert (desk.certificate.parent / "seal-key.pem").stat().st_mode & 0o077 == 0
    for moment in ("1970-01-02T00:00:00Z", "2099-01-01T00:00:00Z"):
        assert (await desk.service.verify((await desk.sign(None, signed_at=moment)).file)).ok


@pytest.mark.parametrize("lost", ["the folder", "the key, under format version 1"])
async def test_a_lost_key_is_reported_and_what_it_sealed_stays_trusted(other_desk, caplog, lost):
    station = other_desk()
    earlier, keys = await station.sign(PLAIN), station.certificate.parent
    assert "was lost" not in caplog.text + await station.service.check_seal()
    shutil.rmtree(keys if lost == "the folder" else keys.with_name("certificates"))
    (keys / "seal-key.pem").unlink(missing_ok=True)
    with pytest.raises(KioskError, match="is lost"):
        await station.service.check_seal()

    later = await station.sign(PLAIN)
    assert later.sealed.certificate_sha256 != earlier.sealed.certificate_sha256
    assert caplog.text.count("was lost, and replaced") == 1 and "was lost" in await station.service.check_seal()
    for signed in (earlier, later):
        assert (await station.service.verify(signed.file)).signatures[0].trust == "this_station"
    assert [status.trusted for status in await station.statuses(later.file)] == [True]


async def test_a_page_that_hangs_holds_up_neither_the_seal_nor_the_next_page(desk):
    prepared = await desk.prepare(PLAIN)
    shown = prepared.document.shown
    await desk.service.render(shown, 0, 50)
    desk.service._viewer.signal(signal.SIGSTOP)
    hung = asyncio.create_task(desk.service.render(shown, 0, 50))
    await desk.seal(prepared)
    assert not hung.done()
    hung.cancel()
    async with asyncio.timeout(15):  # less than a page's own deadline
        assert (await desk.service.render(shown, 0, 50)).width == 50


async def test_a_timestamp_is_added_and_its_failure_loses_nothing(other_desk, clock, caplog):
    async def answers(request):
        reply = await clock.async_request_tsa_response(tsp.TimeStampReq.load(await request.read()))
        return web.Response(body=reply.dump())

    async def fails(request):
        return web.Response(status=503)

    async def babbles(request):
        return web.Response(text="<html>")

    async def hangs(request):
        await asyncio.Event().wait()

    async def serve(request):
        return await behaviour(request)

    async with RawTestServer(serve) as server:
        station = other_desk(timestamp_url=str(server.make_url("/")))
        for behaviour in (answers, fails, babbles, hangs):
            signed = await station.sign(PLAIN)
            verdict = await station.service.verify(signed.file)
            assert verdict.ok and signed.sealed.timestamped == (behaviour is answers)
            assert verdict.signatures[0].timestamped_at == ("2024-05-06T07:08:10Z" if behaviour is answers else None)
    assert not (await station.sign(PLAIN)).sealed.timestamped
    assert caplog.text.count("without a timestamp") == 4


async def test_a_fault_of_our_own_disk_is_an_os_error(desk, tmp_path):
    prepared = await desk.prepare(PLAIN)
    with pytest.raises(OSError):
        await desk.seal(replace(prepared, file=tmp_path / "gone" / "signed.pdf"))


async def test_the_worker_comes_back_after_a_crash_and_ends_when_idle(desk):
    prepared = await desk.prepare(PLAIN)
    os.kill(desk.service._sealer._process._process.pid, signal.SIGKILL)
    await desk.seal(prepared)

    service = SigningService(SealSettings("front-desk", desk.certificate.parent), idle_seconds=0)
    assert (await service.verify(prepared.file)).ok
    assert await asyncio.to_thread(service._verifier._process._process.wait, 30) == -signal.SIGKILL


async def test_the_station_imports_no_heavy_library():
    modules = "kiosk.signing.service, kiosk.signing.source, kiosk.ui.ink.pad, kiosk.ui.document.viewer"
    command = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"pyhanko", "pikepdf", "pypdfium2", "numpy", "cryptography", "sane"} & set(loaded)
