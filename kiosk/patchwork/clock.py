"""The time to state in evidence, checked against Patchwork's."""

import time
from datetime import UTC, datetime, timedelta

TOLERANCE = timedelta(minutes=2)


def _uptime() -> timedelta:
    return timedelta(seconds=time.clock_gettime(time.CLOCK_BOOTTIME))


class Clock:
    def __init__(self) -> None:
        # Kept against the uptime, which stays right when someone sets the date.
        self._booted_at: datetime | None = None

    def observe(self, patchwork_time: datetime) -> None:
        self._booted_at = patchwork_time - _uptime()

    @property
    def correction(self) -> timedelta:
        """What to add to the station's clock: nothing, unless it is off by more than the tolerance."""
        if self._booted_at is None:
            return timedelta()
        error = self._booted_at + _uptime() - datetime.now(UTC)
        return error if abs(error) > TOLERANCE else timedelta()

    def now(self) -> datetime:
        return datetime.now(UTC) + self.correction
