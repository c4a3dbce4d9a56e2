"""Who is in a room, summed over the workers."""

from collections.abc import Callable

from sadari.hub.audience import Audience
from sadari.hub.counter import WORKER_ID, SharedCounter, Timing
from sadari.hub.peers import HeadCount
from sadari.hub.tasks import Tasks
from sadari.protocol.messages import Presence
from sadari.store.interface import Store


class PresenceCounter(SharedCounter[HeadCount]):
    """Tells other workers this one's head count, and hands the sum to `publish`, at most once a second."""

    timing = Timing(interval_s=1, heartbeat_s=10, silence_s=25)

    def __init__(
        self,
        room_id: str,
        audience: Audience,
        publish: Callable[[Presence], None],
        store: Store,
        tasks: Tasks,
    ) -> None:
        super().__init__(room_id, store, tasks)
        self._audience = audience
        self._publish = publish

    def changed_here(self) -> None:
        self._report(announce=True)

    def on_count(self, count: HeadCount) -> None:
        known = self._hear(count, keep=count.watching > 0)
        # A worker that is new to us has not heard of our viewers either.
        self._report(announce=known is None and count.watching > 0, add_up=count != known)

    def _has_any_here(self) -> bool:
        return bool(self._audience)

    def _report_now(self, announce: bool, add_up: bool) -> None:
        online = {viewer.you.player for viewer in self._audience.taking_part if viewer.you.player}
        here = HeadCount(WORKER_ID, len(self._audience), tuple(sorted(online)))
        if announce:
            self._announce(here)
        if add_up:
            self._publish(_sum([here, *(count for count, _ in self._others.values())]))


def _sum(counts: list[HeadCount]) -> Presence:
    online = {player for count in counts for player in count.online}
    return Presence(watching=sum(count.watching for count in counts), online=tuple(sorted(online)))
