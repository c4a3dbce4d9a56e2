"""A room's cheers and backers, summed over the workers."""

from collections import Counter
from collections.abc import Callable

import msgspec

from sadari.hub.audience import Viewer
from sadari.hub.counter import WORKER_ID, SharedCounter, Timing
from sadari.hub.peers import CrowdCount
from sadari.hub.tasks import Tasks
from sadari.protocol.messages import Back, Crowd
from sadari.room.state import Room
from sadari.store.interface import Store

# This is a little over half a second, because a late sweep brings two messages closer together.
INTERVAL_S = 0.55


class CrowdCounter(SharedCounter[CrowdCount]):
    """Tells other workers this one's counts, and hands the sum to `publish`, at most twice a second.

    Cheers are passed on once, so a lost message loses a few. Backers are repeated while there are any.
    """

    # A dead worker's backers come back on other workers, and count twice until it is forgotten.
    timing = Timing(INTERVAL_S, heartbeat_s=1, silence_s=5)

    def __init__(self, room_id: str, publish: Callable[[Crowd], None], store: Store, tasks: Tasks) -> None:
        super().__init__(room_id, store, tasks)
        self._publish = publish
        self._is_on = False
        self._round = 0
        # Empty unless a round is running and the crowd is on.
        self._racers: frozenset[str] = frozenset()
        self._picks: dict[Viewer, str] = {}
        self._cheers_here: Counter[str] = Counter()
        self._cheers_elsewhere: Counter[str] = Counter()
        self._published = Crowd(round=0, cheers={}, backers={})
        self._for_newcomers: list[bytes] = []

    @property
    def for_newcomers(self) -> list[bytes]:
        """The encoded message that follows a welcome, if anyone is backed."""
        return self._for_newcomers if self._racers and self._published.round == self._round else []

    def follow(self, room: Room) -> None:
        """Take note of the room's round and switch. Backing starts afresh when either changes."""
        self._is_on = room.settings.crowd
        running = room.running if self._is_on else None
        if (room.rounds, running is not None) == (self._round, bool(self._racers)):
            return
        self._round, self._racers = room.rounds, frozenset(running.players if running else ())
        self._report(announce=bool(self._picks), add_up=bool(self._published.backers or self._others))
        self._picks.clear()

    def cheer(self, emoji: str) -> None:
        if self._is_on:
            self._cheers_here[emoji] += 1
            self._report(announce=True)

    def back(self, viewer: Viewer, choice: Back) -> None:
        if choice.round not in (None, self._round):
            return
        if choice.player is None:
            self.withdraw(viewer)
        elif choice.player in self._racers and self._picks.get(viewer) != choice.player:
            self._picks[viewer] = choice.player
            self._report(announce=True)

    def withdraw(self, viewer: Viewer) -> None:
        if self._picks.pop(viewer, None):
            self._report(announce=True)

    def on_count(self, count: CrowdCount) -> None:
        self._hear(count, keep=bool(count.backers))
        self._cheers_elsewhere.update(count.cheers)
        self._report(announce=False)

    def _has_any_here(self) -> bool:
        return bool(self._picks)

    def _report_now(self, announce: bool, add_up: bool) -> None:
        """It always adds up, since only a sum that is new is published."""
        backers = Counter(self._picks.values())
        if announce:
            self._announce(CrowdCount(WORKER_ID, self._round, self._cheers_here, backers))
        for count, _ in self._others.values():
            if self._racers and count.round == self._round:
                backers.update(count.backers)
        cheers = self._cheers_here + self._cheers_elsewhere if self._is_on else {}
        self._cheers_here.clear()
        self._cheers_elsewhere.clear()
        self._publish_if_new(Crowd(round=self._round, cheers=cheers, backers=backers))

    def _publish_if_new(self, crowd: Crowd) -> None:
        last = self._published
        backers_changed = crowd.backers != last.backers or (bool(crowd.backers) and crowd.round != last.round)
        if backers_changed:
            without_cheers = msgspec.structs.replace(crowd, cheers={})
            self._for_newcomers = [msgspec.json.encode(without_cheers)] if crowd.backers else []
        if backers_changed or crowd.cheers:
            self._published = crowd
            self._publish(crowd)
