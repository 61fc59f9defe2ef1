"""What Patchwork sends, read so that one malformed thread hides no other."""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

MAX_JSON_DEPTH = 100
MAX_PATCH_REF = 10_000
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)

Key = tuple[str, str]
Identifier = Annotated[str, Field(min_length=1, max_length=500, pattern=r"[^.]")]


class Action(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    thread_id: Identifier
    run_id: Identifier
    tool_call_id: Identifier
    patch_ref: str = Field(max_length=MAX_PATCH_REF)
    args: Annotated[Any, BeforeValidator(lambda args: {} if args is None else args)] = {}

    @property
    def key(self) -> Key:
        return self.run_id, self.tool_call_id

    @property
    def name(self) -> str:
        return self.patch_ref.partition("@")[0]


@dataclass(slots=True)
class Thread:
    id: str
    updated_at: str
    action: Action | None


@dataclass(frozen=True)
class Listing:
    threads: list[Thread]
    next_cursor: str | None


def read_listing(rows: list[Any], pagination: Any) -> Listing:
    threads = []
    for row in rows:
        if not isinstance(row, dict):
            continue
        thread = Thread(str(row.get("id")), str(row.get("updated_at") or ""), None)
        if (pending := row.get("pending_action")) is not None:
            try:
                thread.action = Action.model_validate({**pending, "thread_id": thread.id})
            except (TypeError, ValidationError):
                continue
        threads.append(thread)
    more = isinstance(pagination, dict) and pagination.get("has_more") is not False
    cursor = pagination.get("next_cursor") if more else None
    return Listing(threads, cursor if isinstance(cursor, str) and cursor and cursor.isprintable() else None)


def read_json(body: bytes) -> Any:
    """None if it is not JSON. What a model can write to break a parser spoils only its own arguments."""
    text = body.decode("utf-8-sig", "replace")
    try:
        try:
            return json.loads(text, parse_int=_number)
        except RecursionError:
            return json.loads(_shallow(text), parse_int=_number)
    except ValueError:
        return None


def _number(digits: str) -> float:
    return int(digits) if len(digits) < 1000 else float(digits)


def _shallow(text: str) -> str:
    """The same JSON with null for whatever lies deeper than MAX_JSON_DEPTH."""
    kept, start, depth = [], 0, 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in "[{":
            depth += 1
            if depth == MAX_JSON_DEPTH:
                kept += [text[start : token.start()], "null"]
        elif token[0] in "]}":
            if depth == MAX_JSON_DEPTH:
                start = token.end()
            depth -= 1
    return "" if depth else "".join([*kept, text[start:]])
