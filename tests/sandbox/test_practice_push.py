import json

import aiohttp
import pytest


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def socket(sandbox, session, http, api_key):
    key = http.get("/v1/loom/realtime/config", headers=api_key).json()["data"]["key"]
    async with session.ws_connect(f"{sandbox.push_url}/app/{key}?protocol=7") as socket:
        yield socket


@pytest.fixture
async def socket_id(socket):
    return json.loads((await socket.receive_json(timeout=10))["data"])["socket_id"]


@pytest.fixture
def subscribe(socket, http, api_key):
    async def subscribe(thread_id, socket_id):
        channel = f"private-thread-{thread_id}"
        subscription = {"socket_id": socket_id, "channel_name": channel}
        auth = http.post("/v1/loom/realtime/auth", headers=api_key, json=subscription).json()
        await socket.send_json({"event": "pusher:subscribe", "data": {"channel": channel, **auth}})
        return (await socket.receive_json(timeout=10))["event"]

    return subscribe


async def test_a_subscriber_hears_only_its_own_thread(sandbox, socket, socket_id, subscribe):
    first = sandbox.patchwork.propose("scan_document@1")
    assert await subscribe(first.thread_id, socket_id) == "pusher_internal:subscription_succeeded"
    assert sandbox.push.channels == {f"private-thread-{first.thread_id}"}
    sandbox.patchwork.propose("scan_document@1")
    sandbox.patchwork.withdraw(sandbox.patchwork.propose("collect_signature@1", after=first))
    for event in ("action.proposed", "run.failed"):
        message = await socket.receive_json(timeout=10)
        assert (message["event"], json.loads(message["data"])["thread_id"]) == (event, first.thread_id)


async def test_another_sockets_signature_is_refused(sandbox, socket, socket_id, subscribe):
    first = sandbox.patchwork.propose("scan_document@1")
    assert await subscribe(first.thread_id, "0.0") == "pusher:error"
    sandbox.patchwork.withdraw(first)
    await socket.send_json({"event": "pusher:ping", "data": {}})
    assert (await socket.receive_json(timeout=10))["event"] == "pusher:pong"


async def test_sockets_can_be_dropped(sandbox, socket, socket_id):
    sandbox.drop_sockets()
    await socket.receive(timeout=10)
    assert socket.closed


async def test_a_wrong_key_is_turned_away(sandbox, session):
    async with session.ws_connect(f"{sandbox.push_url}/app/wrong?protocol=7") as socket:
        assert (await socket.receive_json(timeout=10))["data"]["code"] == 4001


def test_realtime_can_be_switched_off(sandbox, http, api_key):
    sandbox.patchwork.realtime = False
    assert http.get("/v1/loom/realtime/config", headers=api_key).json()["data"] == {"enabled": False}
