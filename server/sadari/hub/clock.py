"""A room's clock."""

import time

from sadari.store.clock import now_ms


class RoomClock:
    """The wall clock in ms, except that it never steps back, and never lies before the room's last event.

    When the wall clock is behind, this goes on at the usual pace from where it was.
    """

    def __init__(self) -> None:
        self._offset_ms = now_ms() - time.monotonic() * 1000

    def now(self) -> int:
        wall, monotonic_ms = now_ms(), time.monotonic() * 1000
        self._offset_ms = max(self._offset_ms, wall - monotonic_ms)
        return max(wall, int(monotonic_ms + self._offset_ms))

    def observe(self, at: int) -> None:
        """Learn that the time is at least `at`."""
        self._offset_ms = max(self._offset_ms, at - time.monotonic() * 1000)

    def at(self, monotonic_s: float) -> int:
        """A moment of `time.monotonic()`, on this clock."""
        return int(monotonic_s * 1000 + self._offset_ms)
