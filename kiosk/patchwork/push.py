"""Pusher Channels (protocol 7), used only as a hint to poll now."""

import asyncio
import importlib
import json
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from kiosk.outcomes import Json
from kiosk.patchwork.client import Client
from kiosk.waiting import Backoff, first
from kiosk.web import REQUEST_SECONDS

if TYPE_CHECKING:
    from aiohttp import ClientWebSocketResponse as Socket

log = logging.getLogger(__name__)
CHANNELS = 10
RECHECK_SECONDS = 900
HINTS = ("action.proposed", "run.completed", "run.failed")


class Push:
    """Follows the most recent threads. `turn` paces its requests; `hint` is called when something may have changed."""

    def __init__(
        self, client: Client, url: str | None, turn: Callable[[], Awaitable[None]], hint: Callable[[], None]
    ) -> None:
        self._client, self._url, self._turn, self._hint = client, url, turn, hint
        self._wanted: list[str] = []
        self._wanted_changed = asyncio.Event()

    def follow(self, thread_ids: Sequence[str]) -> None:
        wanted = [f"private-thread-{thread_id}" for thread_id in thread_ids[:CHANNELS]]
        if wanted != self._wanted:
            self._wanted = wanted
            self._wanted_changed.set()

    async def run(self) -> None:
        backoff = Backoff(longest=300)
        while True:
            try:
                await self._turn()
                config = await self._client.realtime_config()
                if config.get("enabled") is not True:
                    await asyncio.sleep(RECHECK_SECONDS)
                    continue
                await self._listen(self._address(config), backoff)
            except Exception as error:  # polling goes on, so no failure here matters
                log.debug("push is off: %s", type(error).__name__)
            await asyncio.sleep(backoff.next())

    def _address(self, config: Json) -> str:
        if not self._url and not re.fullmatch(r"[a-z0-9-]+", config["cluster"]):
            raise ValueError("not a Pusher cluster")
        base = self._url or f"wss://ws-{config['cluster']}.pusher.com"
        return f"{base.rstrip('/')}/app/{quote(config['key'], safe='')}?protocol=7&client=patchwork-kiosk&version=1"

    async def _listen(self, address: str, backoff: Backoff) -> None:
        # Imported late and off the loop: it takes a tenth of a second, and many stations never need it.
        aiohttp = await asyncio.to_thread(importlib.import_module, "aiohttp")
        session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=REQUEST_SECONDS))
        async with session, session.ws_connect(address, heartbeat=60, max_msg_size=2**20) as socket:
            welcome = await socket.receive_json(timeout=REQUEST_SECONDS)
            socket_id = json.loads(welcome["data"])["socket_id"]
            await first(self._read(socket, backoff), self._subscribe(socket, socket_id))

    async def _read(self, socket: "Socket", backoff: Backoff) -> None:
        async for message in socket:
            event = message.json()["event"]
            if event == "pusher:ping":
                await _send(socket, "pong")
            elif event in HINTS:
                backoff.reset()
                self._hint()

    async def _subscribe(self, socket: "Socket", socket_id: str) -> None:
        joined: set[str] = set()
        while True:
            self._wanted_changed.clear()
            for channel in joined.difference(self._wanted):
                joined.remove(channel)
                await _send(socket, "unsubscribe", channel=channel)
            if missing := [channel for channel in self._wanted if channel not in joined]:
                await self._turn()
                auth = await self._client.channel_auth(socket_id, missing[0])
                await _send(socket, "subscribe", channel=missing[0], auth=auth)
                joined.add(missing[0])
            else:
                await self._wanted_changed.wait()


async def _send(socket: "Socket", event: str, **data: Any) -> None:
    await socket.send_json({"event": f"pusher:{event}", "data": data})
