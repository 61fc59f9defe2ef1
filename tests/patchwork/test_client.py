import asyncio
import json
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import web as server
from hypothesis import given
from hypothesis import strategies as st

from kiosk import web
from kiosk.outcomes import Outcome
from kiosk.patchwork import wire
from kiosk.patchwork.client import Client
from kiosk.patchwork.push import Push
from kiosk.settings import PatchworkSettings

KEY = "sk_live_0123secret"


@asynccontextmanager
async def client_of(handler, folder, tls=None):
    runner = server.ServerRunner(server.Server(handler))
    await runner.setup()
    await server.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    (folder / "key").write_text(KEY)
    url = f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"
    async with web.new_client() as http:
        yield Client(PatchworkSettings(url=url, api_key_file=folder / "key", subject="Empfang Süd"), http)
    await runner.cleanup()


async def no_threads(request):
    return server.json_response({"status": "success", "data": []})


async def test_ids_stay_one_path_segment_and_the_subject_is_sent(tmp_path):
    seen = []

    async def handler(request):
        seen.append((request.raw_path, request.headers["Patchwork-Subject"]))
        return server.json_response({"status": "success", "data": {}}, status=202)

    async with client_of(handler, tmp_path) as client:
        await client.report(("../x?y#z", "call"), Outcome("failed", {}))
    assert seen == [("/v1/loom/runs/..%2Fx%3Fy%23z/outcome", "Empfang Süd")]


async def test_no_redirect_is_followed_and_no_error_repeats_the_key(tmp_path):
    paths = []

    async def handler(request):
        paths.append(request.path)
        body = {"status": "error", "error": {"message": KEY, "code": KEY}}
        return server.json_response(body, status=307, headers={"Location": "/elsewhere"})

    async with client_of(handler, tmp_path) as client:
        with pytest.raises(web.WebError) as error:
            await client.threads()
    assert paths == ["/v1/loom/threads"]
    assert KEY not in repr(error.value)


async def test_an_endless_reply_is_refused(tmp_path):
    async def handler(request):
        return server.Response(body=b" " * (web.MAX_REPLY_BYTES + 1))

    async with client_of(handler, tmp_path) as client:
        with pytest.raises(web.WebError, match="more than 16 MB"):
            await client.threads()


async def test_loopback_goes_past_a_proxy(tmp_path, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://127.0.0.1:1")
    monkeypatch.setenv("NO_PROXY", "")
    async with client_of(no_threads, tmp_path) as client:
        assert (await client.threads()).threads == []


async def test_the_systems_trust_store_decides(tmp_path, monkeypatch):
    certificate, key = tmp_path / "site.pem", tmp_path / "site.key"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *options], check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    async with client_of(no_threads, tmp_path, tls) as client:
        with pytest.raises(web.WebError, match="CERTIFICATE_VERIFY_FAILED"):
            await client.threads()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    async with client_of(no_threads, tmp_path, tls) as client:
        assert (await client.threads()).threads == []


@given(st.text(), st.integers(1200, 3000))
def test_too_deep_json_keeps_what_stands_beside_it(text, depth):
    body = f'{{"before": {json.dumps(text)}, "deep": {"[" * depth}{json.dumps(text)}{"]" * depth}, "after": 1}}'
    read = wire.read_json(body.encode())
    assert (read["before"], read["after"]) == (text, 1)


async def test_push_follows_the_ten_latest_threads_and_comes_back_after_a_drop(sandbox):
    hints = asyncio.Event()
    actions = [sandbox.patchwork.propose("a@1") for _ in range(12)][::-1]

    async def subscribed(channels):
        async with asyncio.timeout(30):
            while set(sandbox.push.channels) != channels:
                await asyncio.sleep(0.01)

    async with web.new_client() as http:
        client = Client(PatchworkSettings(**sandbox.settings()["patchwork"]), http)
        push = Push(client, sandbox.push_url, lambda: asyncio.sleep(0), hints.set)
        task = asyncio.create_task(push.run())
        for latest in (actions, actions[2:]):
            push.follow([action.thread_id for action in latest])
            await subscribed({f"private-thread-{action.thread_id}" for action in latest[:10]})
        sandbox.drop_sockets()
        await subscribed(set())
        await subscribed({f"private-thread-{action.thread_id}" for action in actions[2:]})
        assert not hints.is_set()
        sandbox.patchwork.propose("b@1", after=actions[5])
        await asyncio.wait_for(hints.wait(), 30)
        task.cancel()
        await asyncio.wait([task])
