"""The base of the counts that are summed over the workers. They pass quickly, so they stay out of the log."""

import asyncio
import secrets
import time
from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple, TypeVar

import msgspec

from sadari.hub.peers import CrowdCount, HeadCount
from sadari.hub.tasks import Tasks
from sadari.store.interface import Store

# It tells this process from the others that report on a room.
WORKER_ID = secrets.token_hex(6)

Count = TypeVar("Count", HeadCount, CrowdCount)


class Timing(NamedTuple):
    """The least time between reports, how often a count is repeated, and when another's is forgotten."""

    interval_s: float
    heartbeat_s: float
    silence_s: float


class SharedCounter(ABC, Generic[Count]):
    """Keeps the other workers' counts for one room, and reports at most once an interval.

    A report announces this worker's count to the others, or adds all up for the viewers, or both.
    """

    timing: ClassVar[Timing]

    def __init__(self, room_id: str, store: Store, tasks: Tasks) -> None:
        self._room_id = room_id
        self._store = store
        self._tasks = tasks
        self._others: dict[str, tuple[Count, float]] = {}
        self._announced_at = 0.0
        self._must_announce = self._must_add_up = self._is_reporting = False

    def maintain(self, now: float) -> None:
        """Forget the workers that have gone silent, and repeat this one's count when that is due."""
        silent = [worker for worker, (_, at) in self._others.items() if now - at > self.timing.silence_s]
        for worker in silent:
            del self._others[worker]
        is_due = now - self._announced_at > self.timing.heartbeat_s and self._has_any_here()
        if is_due or silent:
            self._report(announce=is_due, add_up=bool(silent))

    @abstractmethod
    def _has_any_here(self) -> bool:
        """Whether this worker has a count that the others must not forget."""

    @abstractmethod
    def _report_now(self, announce: bool, add_up: bool) -> None: ...

    def _hear(self, count: Count, keep: bool) -> Count | None:
        """Take another worker's count in place of its last one, and return that."""
        last = self._others.pop(count.worker, None)
        if keep:
            self._others[count.worker] = (count, time.monotonic())
        return last[0] if last else None

    def _announce(self, count: Count) -> None:
        self._announced_at = time.monotonic()
        self._tasks.spawn(self._store.announce(self._room_id, msgspec.json.encode(count)))

    def _report(self, announce: bool, add_up: bool = True) -> None:
        self._must_announce |= announce
        self._must_add_up |= add_up
        if (announce or add_up) and not self._is_reporting:
            self._is_reporting = True
            self._tasks.spawn(self._keep_reporting())

    async def _keep_reporting(self) -> None:
        try:
            while self._must_announce or self._must_add_up:
                self._report_now(self._must_announce, self._must_add_up)
                self._must_announce = self._must_add_up = False
                await asyncio.sleep(self.timing.interval_s)
        finally:
            self._is_reporting = False
