"""Speaks to systemd: structured lines for its journal, and a heartbeat for its watchdog."""

import asyncio
import contextlib
import json
import logging
import os
import socket
import traceback

from kiosk.station.status import Status

_FIELDS = ("step", "code", "run_id", "record_id")
_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}
# Longer than the slowest poll: two time-outs each for token and request, and the longest Retry-After.
STUCK_SECONDS = 180


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"level": record.levelname.lower(), "event": record.getMessage(), "from": record.name}
        line |= {name: str(getattr(record, name)) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = _without_content(error)
        if "JOURNAL_STREAM" in os.environ:
            return f"<{_PRIORITIES.get(record.levelno, 3)}>{json.dumps(line)}"
        return json.dumps({"time": self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z"), **line})


def _without_content(error: BaseException) -> str:
    """Its kind and where it arose. An unforeseen error's text could quote a document or a name."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    places = (
        f"{frame.filename.rpartition('/')[2]}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)
    )
    return " ".join([type(error).__name__, "at", *places, *getattr(error, "__notes__", ())])


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("kiosk").setLevel(logging.INFO)


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        kind = socket.SOCK_DGRAM | socket.SOCK_NONBLOCK
        with socket.socket(socket.AF_UNIX, kind) as channel, contextlib.suppress(OSError):
            channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


async def heartbeat(status: Status | None, poll_seconds: float = 0) -> None:
    """Beats only while the loop turns and polls keep being tried. An outage is no reason for a restart."""
    notify("READY=1")
    loop = asyncio.get_running_loop()
    tries, tried_at = -1, loop.time()
    while True:
        if status is None or status.polls_tried != tries:
            tries, tried_at = status.polls_tried if status else 0, loop.time()
        if loop.time() - tried_at < STUCK_SECONDS + poll_seconds:
            notify("WATCHDOG=1")
        await asyncio.sleep(int(os.environ.get("WATCHDOG_USEC", 0)) / 4e6 or 3600)
