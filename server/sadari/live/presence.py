"""Who is here, summed over the workers. It is a passing figure, so it stays out of the log."""

import asyncio
import time

import msgspec

from sadari.live.audience import Audience
from sadari.live.notices import HeadCount
from sadari.live.services import Services
from sadari.protocol.messages import Presence

INTERVAL_S = 1
HEARTBEAT_S = 10
SILENT_WORKER_S = 25


class PresenceKeeper:
    def __init__(self, room_id: str, audience: Audience, services: Services) -> None:
        self._room_id = room_id
        self._audience = audience
        self._services = services
        self._others: dict[str, tuple[HeadCount, float]] = {}
        self._announced_at = 0.0
        self._must_announce = self._must_broadcast = self._reporting = False

    def changed_here(self) -> None:
        self._report(announce=True, broadcast=True)

    def heard(self, count: HeadCount) -> None:
        known, _ = self._others.pop(count.worker, (None, 0))
        if count.watching:
            self._others[count.worker] = (count, time.monotonic())
        # A worker that is new to us has not heard of our viewers either.
        self._report(announce=known is None and count.watching > 0, broadcast=count != known)

    def maintain(self, now: float) -> None:
        silent = [
            worker for worker, (_, heard_at) in self._others.items() if now - heard_at > SILENT_WORKER_S
        ]
        for worker in silent:
            del self._others[worker]
        self._report(
            announce=bool(self._audience) and now - self._announced_at > HEARTBEAT_S, broadcast=bool(silent)
        )

    def _report(self, announce: bool, broadcast: bool) -> None:
        self._must_announce |= announce
        self._must_broadcast |= broadcast
        if (announce or broadcast) and not self._reporting:
            self._reporting = True
            self._services.spawn(self._keep_reporting())

    async def _keep_reporting(self) -> None:
        while self._must_announce or self._must_broadcast:
            online = {viewer.you.player for viewer in self._audience.taking_part if viewer.you.player}
            here = HeadCount(self._services.worker, len(self._audience), tuple(sorted(online)))
            if self._must_announce:
                self._announced_at = time.monotonic()
                self._services.spawn(self._services.store.announce(self._room_id, msgspec.json.encode(here)))
            if self._must_broadcast:
                self._audience.broadcast(_sum([here, *(count for count, _ in self._others.values())]))
            self._must_announce = self._must_broadcast = False
            await asyncio.sleep(INTERVAL_S)
        self._reporting = False


def _sum(counts: list[HeadCount]) -> Presence:
    online = {player for count in counts for player in count.online}
    return Presence(watching=sum(count.watching for count in counts), online=tuple(sorted(online)))
