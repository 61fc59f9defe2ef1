"""The subject's threads in order of their last change, paged by cursor."""

import base64
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from kiosk.outcomes import Json


@dataclass
class ThreadList:
    """Each change gives a thread the next position, and a cursor names a position, so a page costs a bisection."""

    _positions: list[int] = field(default_factory=list)
    _rows: list[Json] = field(default_factory=list)
    _position_of: dict[str, int] = field(default_factory=dict)

    def __contains__(self, thread_id: str) -> bool:
        return thread_id in self._position_of

    def put(self, thread_id: str, fields: Json) -> Json:
        """Add or change a thread, which makes it the newest. Rows are replaced, so that snapshots keep theirs."""
        position = self._positions[-1] + 1 if self._positions else 0
        row: Json = {}
        if thread_id in self:
            index = bisect_left(self._positions, self._position_of[thread_id])
            del self._positions[index]
            row = self._rows.pop(index)
        self._position_of[thread_id] = position
        self._positions.append(position)
        self._rows.append(row | fields)
        return self._rows[-1]

    def snapshot(self) -> "ThreadList":
        return ThreadList(self._positions.copy(), self._rows.copy(), self._position_of.copy())

    def page(self, limit: int, cursor: str | None, oldest_first: bool) -> tuple[list[Json], str | None]:
        """The rows and the next cursor. Raises ValueError for a cursor that was not made here."""
        seen = int(base64.urlsafe_b64decode(cursor).removeprefix(b"thread:")) if cursor else None
        if oldest_first:
            ahead = range(0 if seen is None else bisect_right(self._positions, seen), len(self._rows))
        else:
            ahead = range(len(self._rows) if seen is None else bisect_left(self._positions, seen))[::-1]
        rows = [self._rows[index] for index in ahead[:limit]]
        if len(ahead) <= limit:
            return rows, None
        return rows, base64.urlsafe_b64encode(b"thread:%d" % self._positions[ahead[limit - 1]]).decode()
