"""The ways in which a request to the practice Patchwork can go wrong."""

from enum import Enum

from kiosk.sandbox.wire import Reply, bare, error


class Drop(Enum):
    """The connection ends with no reply, before or after the request has taken effect."""

    BEFORE = "before"
    AFTER = "after"


class ConnectionDropped(ConnectionError):
    """Raised by `Patchwork.answer` in place of a reply."""


Fault = Reply | Drop

BAD_GATEWAY = Reply(502, b"<html><body><h1>502 Bad Gateway</h1></body></html>", {"Content-Type": "text/html"})
CAPTIVE_PORTAL = Reply(200, b"<html><body>Sign in to the guest Wi-Fi</body></html>", {"Content-Type": "text/html"})
SERVER_ERROR = error(500, "Something went wrong")
ERROR_WITH_200 = error(200, "Something went wrong")
WRONG_SHAPE = bare(["not", "an", "envelope"])
RATE_LIMITED = error(429, "Too many requests", headers={"Retry-After": "1"})
NO_CREDITS = error(402, "The workspace has no credits left", "insufficient_credits")

PASSING_FAULTS: tuple[Fault, ...] = (
    Drop.BEFORE,
    Drop.AFTER,
    BAD_GATEWAY,
    CAPTIVE_PORTAL,
    SERVER_ERROR,
    ERROR_WITH_200,
    WRONG_SHAPE,
    RATE_LIMITED,
    NO_CREDITS,
)
