"""A real station and the practice Patchwork on a virtual clock, so that minutes pass in milliseconds.

The steps are the small stand-ins of `tests.support.steps`. Everything round them is the product.
"""

import asyncio
import contextlib
import selectors
import time
from unittest import mock

import httpx

from kiosk import plugins, settings
from kiosk.api.views import Choice, Greeting, NobodyCame
from kiosk.outcomes import KioskError
from kiosk.records.database import Database
from kiosk.records.store import Records
from kiosk.sandbox.faults import ConnectionDropped
from kiosk.sandbox.patchwork import Patchwork
from kiosk.station import destinations
from kiosk.station.catalogue import Catalogue
from kiosk.station.station import Station
from kiosk.waiting import first
from tests.support import steps
from tests.support.script import Person


class _Impatient(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__(_Impatient())

    def time(self):
        return self._selector.now

    def run_in_executor(self, executor, function, *args):
        """At once, with the answer a little later, so that things can happen in between."""
        future = self.create_future()
        try:
            settle, value = future.set_result, function(*args)
        except Exception as error:
            settle, value = future.set_exception, error
        self.call_later(0.01, lambda: future.done() or settle(value))
        return future


class TimedPerson(Person):
    """Questions time out as the window's do."""

    timeout = 10**6

    async def ask(self, question, *, no_timeout=False):
        answer = super().ask(question)
        return await (answer if no_timeout else first(answer, self._time_out()))

    async def _time_out(self):
        await asyncio.sleep(self.timeout)
        raise NobodyCame


def key(action):
    return action.run_id, action.tool_call_id


class World(contextlib.AbstractContextManager):
    def __init__(self, folder, **tables):
        self.loop = VirtualLoop()
        epoch = time.time()
        self.api = Patchwork(lambda: epoch + self.loop.time())
        self.confirmed = steps.CONFIRMED
        self.confirmed.clear()
        self.delivered, self.delivery_is_down = {}, False
        self.latency = 0.02
        self.intercept = lambda request: None
        (folder / "secret").write_text(self.api.mint_secret)
        patchwork = {"url": "http://127.0.0.1", "mint_url": "http://127.0.0.1/mint", "mint_secret_file": "secret"}
        station = {"data_dir": "data", "steps": ["collect_signature"], "name": "Desk 1", "timeout_seconds": 86_400}
        station |= tables.pop("station", {})
        tables = {"patchwork": patchwork | {"push": False}, "station": station} | tables
        self._patches = contextlib.ExitStack()
        self._patches.enter_context(mock.patch.object(plugins, "steps", lambda: steps.ENTRY_POINTS))
        # The virtual clock would not wait for a real thread.
        self._patches.enter_context(mock.patch.object(destinations, "detached", asyncio.to_thread))
        self.settings = settings.parse(tables, folder / "kiosk.toml")
        self._owning = contextlib.ExitStack()
        self._task = None

    def __exit__(self, *error):
        self.cut_power()
        self._patches.close()
        self.loop.close()

    def start(self):
        self.person = TimedPerson(self.loop.time)
        self.person.timeout = self.settings.station.timeout_seconds
        self.records = records = Records(self.settings.station.data_dir)
        self._owning.enter_context(records.owned())
        http = httpx.AsyncClient(transport=httpx.MockTransport(self._serve))
        self.station = Station(self.settings, Catalogue(self.settings.station.steps), records, http)
        self.station.viewer = mock.Mock(look=mock.AsyncMock(side_effect=KioskError))  # a worker needs a real clock
        self._task = self.loop.create_task(self.station.run(self.person))

    def cut_power(self):
        """Nothing more reaches the database, whatever the tasks try as they are cancelled."""
        if self._task:
            with mock.patch.object(Database, "write", side_effect=asyncio.CancelledError):
                self._task.cancel()
                self.loop.run_until_complete(asyncio.wait([self._task]))
        self._owning.close()
        self._task = None

    def wait(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds))
        assert not (self._task and self._task.done()), self._task

    def wait_for(self, condition, seconds):
        """The time that it took."""
        started = self.loop.time()
        while not condition():
            assert self.loop.time() - started < seconds, f"not within {seconds} s; the screen shows {self.person.view}"
            self.wait(0.1)
        return self.loop.time() - started

    def propose(self, after=None, **args):
        return self.api.propose("collect_signature@1", {"document_id": f"doc{len(self.api.actions)}"} | args, after)

    def shows(self, action):
        return self.person.is_asked(Greeting) and self.station.queue.on_screen.action.key == key(action)

    def sign(self, action, seconds=10):
        self.wait_for(lambda: self.shows(action), seconds)
        self.person.answer(Choice.GO)

    def answer(self, kind, answer, seconds=10):
        self.wait_for(lambda: self.person.is_asked(kind), seconds)
        view = self.person.view
        self.person.answer(answer)
        self.wait(0.1)
        return view

    def outcome(self, action, seconds=10):
        self.wait_for(lambda: action.outcome, seconds)
        return action.outcome.detail

    def restart(self):
        self.cut_power()
        self.start()

    def everything_stored(self):
        return b"".join(file.read_bytes() for file in self.records.data_dir.rglob("*") if file.is_file())

    def record(self, action):
        return self.records.find(key(action))

    def polls(self):
        return [request for request in self.api.requests if request.path.endswith("/threads")]

    async def _serve(self, request):
        await asyncio.sleep(self.latency)
        if reply := self.intercept(request):
            return await reply if asyncio.iscoroutine(reply) else reply
        body = await request.aread()
        if request.url.path == "/deliveries":
            if not self.delivery_is_down:
                self.delivered[request.headers["Idempotency-Key"]] = body
            return httpx.Response(503 if self.delivery_is_down else 201)
        try:
            reply = self.api.answer(request.method, str(request.url), request.headers, body)
        except ConnectionDropped as error:
            raise httpx.ReadError(str(error)) from None
        await asyncio.sleep(self.latency)
        return httpx.Response(reply.status, headers=dict(reply.headers), content=reply.body)
