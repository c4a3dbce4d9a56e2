"""A room that is open on this worker: its writer and broadcaster, its upkeep, and what other workers say."""

import time
from contextlib import suppress

import msgspec

from sadari.games.engine import SERVER, Visit, decide
from sadari.hub.audience import Outlet, Viewer
from sadari.hub.broadcaster import Broadcaster
from sadari.hub.peers import (
    CrowdCount,
    HeadCount,
    LastEvents,
    LongNameRefused,
    PauseWrites,
    read_peer_message,
)
from sadari.hub.prepaid import prepaid_bytes
from sadari.hub.replay import Encoded
from sadari.hub.resources import Resources, draw_seed
from sadari.hub.writer import Writer
from sadari.protocol.messages import Bookmark, LongNameTried
from sadari.room.decision import Inputs
from sadari.room.state import Actor, Room
from sadari.rules.refusal import Refusal, forbidden, no_such_room

# Pub/sub is only a hint, so a room that has heard nothing for this long reads its log.
QUIET_CHECK_S = 5
MAX_SEQ = 2**53
CODE_RENEWAL_S = 60
# A room with nobody here stays open for a deadline this near. A later one is met by whoever loads it.
AWAITED_DEADLINE_MS = 15 * 60_000


class OpenRoom:
    def __init__(self, room_id: str, resources: Resources) -> None:
        self.id = room_id
        self.broadcaster = Broadcaster(room_id, resources)
        self.writer = Writer(room_id, resources, self.broadcaster)
        self.used_at = time.monotonic()
        self._resources = resources
        self._is_listening = self._is_storing_visit = False
        self._code_held_at = -float("inf")
        self._needless_visit: tuple[int, int] | None = None

    async def current(self) -> Room:
        """The room, with every command that any worker had acknowledged when this was called."""
        room = await self.writer.current()
        if not self._is_listening and not self.writer.is_gone:
            self._is_listening = True
            self._resources.store.listen(self.id, self)
        return room

    async def admit(self, outlet: Outlet, actor: Actor, after: Bookmark | None) -> Viewer:
        """Welcome a socket. Raises `forbidden` if it shows a host key that is not the room's."""
        room, store = await self.current(), self._resources.store
        if after and actor.host_key == room.host_key:
            await self._check_for_loss(after, room)
        if after:
            await self.broadcaster.buffer.read_back(store, self.id, after.seq)
        if self.broadcaster.is_costly_welcome(self._loaded(), after):
            await self._resources.turns.wait()
        room = self._loaded()
        if actor.host_key not in (None, room.host_key):
            raise forbidden("host", "That is not this room's host key.")
        return self.broadcaster.admit(room, outlet, actor, after, self.writer.clock.now())

    def keep_code(self) -> None:
        """Renew the join code's life, since the host is here. This also repairs the index of codes."""
        if room := self.writer.room:
            self._code_held_at = time.monotonic()
            self._resources.renew_code(room)

    def visit(self, address: str) -> None:
        """Note that somebody is here. Mostly that changes nothing, and then the writer is left alone."""
        if (room := self.writer.room) is None or self._is_storing_visit:
            return
        now = self.writer.clock.now()
        # Those who arrive together would all get the same answer.
        if self._needless_visit == (visit := (room.seq, now // 1000)):
            return
        decision = decide(room, SERVER, Visit(), Inputs(now=now, draw_seed=draw_seed))
        self._needless_visit = None if decision.events else visit
        if decision.events:
            self._is_storing_visit = True
            self._resources.tasks.spawn(self._store_visit(address, prepaid_bytes(room, decision.room)))

    def report_long_name(self) -> None:
        """Tell the hosts on every worker that a guest was refused a long name."""
        self.broadcaster.send_to_hosts(LongNameTried())
        message = msgspec.json.encode(LongNameRefused())
        self._resources.tasks.spawn(self._resources.store.announce(self.id, message))

    def maintain(self, now: float, idle_s: float) -> bool:
        """Do the upkeep, about once a second. False if the room is gone or idle, and should be closed."""
        writer, broadcaster = self.writer, self.broadcaster
        due_in_ms = float("inf") if writer.deadline is None else writer.deadline - writer.clock.now()
        has_work = writer.lost_at is not None or due_in_ms <= 0
        if broadcaster.audience or writer.is_busy or has_work or due_in_ms < AWAITED_DEADLINE_MS:
            self.used_at = now
        elif now - self.used_at >= idle_s:
            return False
        if writer.room is None:
            return not writer.is_gone
        if has_work or not writer.is_available or now - writer.confirmed_at > QUIET_CHECK_S:
            writer.refresh()
        renewal_s = min(CODE_RENEWAL_S, self._resources.limits.code_life_s / 4)
        if now - self._code_held_at > renewal_s and broadcaster.hosts:
            self.keep_code()
        broadcaster.presence.maintain(now)
        broadcaster.crowd.maintain(now)
        return True

    def close(self) -> None:
        if self._is_listening:
            self._resources.store.unlisten(self.id)
        self.writer.forget()

    async def _store_visit(self, address: str, size: int) -> None:
        """A visit that its address cannot pay for is left to the next `hello` or `ping`."""
        try:
            with suppress(Refusal):
                await self._resources.storage.spend(address, self.id, size)
                await self.writer.call(Visit(), address)
        finally:
            self._is_storing_visit = False

    def _loaded(self) -> Room:
        if self.writer.room is None or self.writer.is_gone:
            raise no_such_room()
        return self.writer.room

    async def _check_for_loss(self, seen: Bookmark, room: Room) -> None:
        """Replace the seeds if a host saw an event that the log lacks, since they may have been published.

        Only a host is believed. Anyone else could cancel rounds by making an event up.
        """
        if seen.seq < 1 or seen.at < room.seed_replaced_at or self.broadcaster.buffer.holds(seen):
            return
        found = await self._resources.store.read(self.id, min(seen.seq, MAX_SEQ), limit=1)
        if [entry.position for entry in found] != [(seen.seq, 0, seen.at)]:
            self.writer.suspect_loss(seen.at)
            await self.writer.current()

    # The store calls these two.

    def on_change(self) -> None:
        if not self.writer.is_gone:
            self.writer.refresh()

    def on_peer_message(self, message: bytes) -> None:
        match read_peer_message(message):
            case HeadCount() as count:
                self.broadcaster.presence.on_count(count)
            case CrowdCount() as count:
                self.broadcaster.crowd.on_count(count)
            case LongNameRefused():
                self.broadcaster.send_to_hosts(LongNameTried())
            case PauseWrites(seconds=seconds):
                self.writer.pause(seconds)
            case LastEvents(events=events):
                if events[0].seq == self.broadcaster.buffer.seq + 1:
                    self.broadcaster.buffer.append(
                        [Encoded(each.at, msgspec.json.encode(each)) for each in events]
                    )
                self.writer.forget()
