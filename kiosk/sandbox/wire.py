"""What the practice Patchwork receives and sends, free of any HTTP library."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from kiosk.outcomes import Json


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Request:
    at: float
    method: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]  # with lower-case names
    body: bytes
    status: int | None = None  # stays None if the connection was dropped

    @property
    def segments(self) -> list[str]:
        return [unquote(segment) for segment in self.path.split("/")[1:]]

    @property
    def bearer(self) -> str:
        scheme, _, credential = self.headers.get("authorization", "").partition(" ")
        return credential if scheme == "Bearer" else ""

    def json(self) -> Json:
        """The body's fields. A body that is not a JSON object has none."""
        try:
            fields = json.loads(self.body)
        except (ValueError, RecursionError):
            return {}
        return fields if isinstance(fields, dict) else {}


def bare(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Reply:
    return Reply(status, json.dumps(content).encode(), {"Content-Type": "application/json", **(headers or {})})


def success(data: Any, status: int = 200, **envelope: Any) -> Reply:
    return bare({"status": "success", "data": data, **envelope}, status)


def error(status: int, message: str, code: str | None = None, headers: Mapping[str, str] | None = None) -> Reply:
    problem = {"message": message} | ({"code": code} if code else {})
    return bare({"status": "error", "error": problem}, status, headers)
