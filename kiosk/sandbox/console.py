"""The server side of the web console, on which a person plays the agent and the paper."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from kiosk.files import RESOURCES
from kiosk.outcomes import Json
from kiosk.sandbox import paper
from kiosk.sandbox.actions import Action
from kiosk.sandbox.office import pdf_in
from kiosk.sandbox.patchwork import Patchwork
from kiosk.sandbox.push import Push
from kiosk.sandbox.scanner import Scanner

PREFIX = "/console"
SHOWN_ACTIONS = 50
STATION_SILENCE_SECONDS = 10
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Console:
    def __init__(self, patchwork: Patchwork, scanner: Scanner, push: Push, delivered: Path, port: int) -> None:
        self._patchwork = patchwork
        self._scanner = scanner
        self._push = push
        self._delivered = delivered
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self._controls: dict[str, Callable[[], None]] = {
            "load": scanner.load_samples,
            "glass": lambda: scanner.put_on_glass(paper.letter()),
            "empty": scanner.empty,
            "jam": scanner.jam,
            "open-cover": scanner.open_cover,
            "clear": scanner.clear,
            "unplug": lambda: scanner.plug(False),
            "plug": lambda: scanner.plug(True),
            "start-outage": lambda: self._set_outage(True),
            "end-outage": lambda: self._set_outage(False),
        }

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._only_from_own_page])
        application.add_routes(
            [
                web.get("/", self._page),
                web.get("/state", self._state),
                web.get("/records/{record_id}.pdf", self._pdf),
                web.post("/actions", self._propose),
                web.post("/actions/{tool_call_id}/withdraw", self._withdraw),
                web.post("/controls/{name}", self._control),
                web.static("/assets", (RESOURCES / "console").resolve()),
            ]
        )
        return application

    @web.middleware
    async def _only_from_own_page(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site open in the same browser can send requests to loopback, directly or by rebinding its name."""
        own_origin = f"http://{request.host}"
        origin = request.headers.get("Origin", own_origin if request.method == "GET" else None)
        if request.headers.get("Host") not in self._hosts or origin != own_origin:
            raise web.HTTPForbidden(text="The console answers only its own page.")
        return await handler(request)

    async def _page(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(RESOURCES / "console" / "index.html", headers=PAGE_HEADERS)

    async def _state(self, request: web.Request) -> web.Response:
        heard_at = max((request.at for request in self._patchwork.requests if request.status == 200), default=0)
        return web.json_response(
            {
                "outage": self._patchwork.outage,
                "station": time.time() - heard_at < STATION_SILENCE_SECONDS,
                "plugged": self._scanner.plugged,
                "feeder": self._scanner.feeder,
                "sheets": self._scanner.sheets_waiting,
                "glass": self._scanner.glass_loaded,
                "actions": [self._describe(action) for action in reversed(self._patchwork.actions[-SHOWN_ACTIONS:])],
            }
        )

    def _describe(self, action: Action) -> Json:
        outcome = action.outcome
        record_id = outcome.detail.get("record_id") if outcome else None
        return {
            "id": action.tool_call_id,
            "patch_ref": action.patch_ref,
            "args": action.args,
            "proposed_at": action.proposed_at,
            "state": outcome.state if outcome else "withdrawn" if action.withdrawn else "waiting",
            "detail": outcome.detail if outcome else None,
            "pdf": record_id if record_id and pdf_in(self._delivered, record_id) else None,
        }

    async def _pdf(self, request: web.Request) -> web.FileResponse:
        if path := pdf_in(self._delivered, request.match_info["record_id"]):
            return web.FileResponse(path)
        raise web.HTTPNotFound

    async def _propose(self, request: web.Request) -> web.Response:
        try:
            proposal = await request.json()
        except ValueError:
            proposal = None
        match proposal:
            case {"patch_ref": str(patch_ref), "args": dict(args)}:
                if patch_ref.partition("@")[0] == "scan_document" and not self._scanner.sheets_waiting:
                    await asyncio.to_thread(self._scanner.load_samples)
                self._patchwork.propose(patch_ref, args)
                return web.Response(status=204)
        raise web.HTTPBadRequest(text="A proposal needs a patch_ref, and args as a JSON object.")

    async def _withdraw(self, request: web.Request) -> web.Response:
        for action in self._patchwork.actions:
            if action.tool_call_id == request.match_info["tool_call_id"]:
                self._patchwork.withdraw(action)
                return web.Response(status=204)
        raise web.HTTPNotFound

    async def _control(self, request: web.Request) -> web.Response:
        if control := self._controls.get(request.match_info["name"]):
            await asyncio.to_thread(control)
            return web.Response(status=204)
        raise web.HTTPNotFound

    def _set_outage(self, outage: bool) -> None:
        self._patchwork.outage = outage
        if outage:
            self._push.drop_sockets()
