"""The writer: the one task that changes a room on this worker.

All commands that wait are decided as one batch and stored in one append, which succeeds only on the expected
head. After a conflict the writer catches up and decides again. What is stored goes to the broadcaster.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

import msgspec
import structlog

from sadari.games.engine import Visit, Wake, next_deadline
from sadari.hub import metrics
from sadari.hub.batch import Batch
from sadari.hub.broadcaster import Broadcaster
from sadari.hub.builder import BatchBuilder, Calls
from sadari.hub.cache import CachedRoom, Diverged
from sadari.hub.clock import RoomClock
from sadari.hub.lifetime import code_needs_renewal
from sadari.hub.peers import LastEvents, PauseWrites
from sadari.hub.queue import Answer, Request, RequestQueue
from sadari.hub.resources import Resources
from sadari.protocol.messages import Availability, CloseCode
from sadari.protocol.views import event_view
from sadari.room.events import Event
from sadari.room.state import Room, hash_secret
from sadari.rules.refusal import Refusal, no_such_room, unavailable
from sadari.store.interface import Conflict, StoreUnavailable
from sadari.store.log import LogChanged

CONFLICT_DEADLINE_S = 3
# A slow batch would lose every append to quick ones elsewhere, so it asks the other workers to pause.
ATTEMPTS_BEFORE_ASKING = 3
MAX_ASKED_PAUSE_S = 0.5

log = structlog.get_logger()


class Writer:
    """Owns the room's cache: nothing else changes it, or the flags here.

    `lost_at` is the time of the last event seen on a branch that the store has lost, until the seed is
    replaced. `confirmed_at` is when the cache was last known to be level with the log.
    """

    def __init__(self, room_id: str, resources: Resources, broadcaster: Broadcaster) -> None:
        self.is_busy = self.is_gone = False
        self.is_available = True
        self.clock = RoomClock()
        self.lost_at: int | None = None
        self.deadline: int | None = None
        self.confirmed_at = time.monotonic()
        self._room_id = room_id
        self._resources = resources
        self._broadcaster = broadcaster
        self._builder = BatchBuilder(room_id, resources, self.clock)
        self._cache: CachedRoom | None = None
        self._requests = RequestQueue()
        self._calls: Calls = {}
        self._readers: list[asyncio.Future[Refusal | None]] = []
        self._is_behind = self._has_read = False
        self._paused_until = 0.0
        self._store_back_at = -float("inf")
        self._timer: asyncio.TimerHandle | None = None

    @property
    def room(self) -> Room | None:
        """The room as of the last event that the broadcaster was given, once it is loaded."""
        return self._cache.room if self._cache else None

    @property
    def _serving_since(self) -> int:
        return self.clock.at(max(self._store_back_at, self._resources.serving_since))

    def submit(self, request: Request) -> None:
        """Queue a command, or raise `Refusal`. `reply` is called once, with a receipt if it was stored."""
        self._requests.add(request)
        self._start_work()

    async def current(self) -> Room:
        """The room, with every command that any worker had acknowledged when this was called."""
        reader: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()
        self._readers.append(reader)
        self.refresh()
        if failure := await reader:
            raise Refusal(*failure.args)
        if self.room is None:
            raise no_such_room()
        return self.room

    async def call(self, command: Wake | Visit, sender: str) -> None:
        """Try once to decide and store one of the server's own commands."""
        self._calls[command] = sender
        with suppress(Refusal):
            await self.current()

    def refresh(self) -> None:
        """Catch up soon, and act on whatever is due."""
        self._is_behind = True
        self._start_work()

    def suspect_loss(self, at: int) -> None:
        """Learn from a trusted client that an event of this time is no longer in the log."""
        self.lost_at = max(self.lost_at or 0, min(at, self.clock.now()))

    def pause(self, seconds: float) -> None:
        """Pause this room's writes for `seconds`, so that another worker's slow batch can win."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def forget(self) -> None:
        """Drop the cache for good, and close any sockets: the room was deleted, or is being unloaded."""
        self._cache, self.is_gone = None, True
        self._set_timer(None)
        self._broadcaster.close(CloseCode.NO_SUCH_ROOM)

    # The queue.

    def _start_work(self) -> None:
        if not self.is_busy:
            self.is_busy = True
            self._resources.tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._requests or self._is_behind:
                if (pause_s := self._paused_until - time.monotonic()) > 0:
                    await asyncio.sleep(pause_s)
                await self._serve_batch()
                if self._requests:
                    await asyncio.sleep(0)
        finally:
            self.is_busy = False

    async def _serve_batch(self) -> None:
        requests = self._requests.take()
        readers, self._readers = self._readers, []
        calls, self._calls = self._calls, {}
        is_behind, self._is_behind, self._has_read = self._is_behind, False, False
        failure, batch = None, None
        try:
            batch, answers = await self._write(calls, requests, is_behind)
        except Exception as error:
            failure = _refusal_for(error)
            answers = [failure] * len(requests)
            # The outcome of a failed write is in the log. A failed read waits for the timer instead.
            self._is_behind |= bool(requests or calls) and isinstance(error, StoreUnavailable)
        for reader in readers:
            # A store that can be read but not written still serves readers.
            if not reader.cancelled():
                reader.set_result(None if self._has_read else failure)
        self._requests.put_back(requests[len(answers) :])
        for request, answer in zip(requests, answers, strict=False):
            request.reply(answer, request.work_s)
        if batch and batch.deletes_room:
            self.forget()
        self._set_timer(next_deadline(self.room, self._serving_since) if self.room else None)

    def _set_timer(self, deadline: int | None) -> None:
        if deadline == self.deadline:
            return
        if self._timer:
            self._timer.cancel()
        self.deadline, self._timer = deadline, None
        if deadline is not None:
            # The loop's timers may fire a millisecond early by the wall clock.
            self._timer = asyncio.get_running_loop().call_later(
                (deadline + 2 - self.clock.now()) / 1000, self.refresh
            )

    # Storing.

    async def _write(
        self, calls: Calls, requests: list[Request], is_behind: bool
    ) -> tuple[Batch, list[Answer]]:
        give_up_at = time.monotonic() + CONFLICT_DEADLINE_S
        for attempt in count(1):
            started = time.monotonic()
            cache = await self._catch_up() if is_behind or self._cache is None else self._cache
            lost_at = self.lost_at
            batch = await self._builder.begin(cache, calls, lost_at, self._serving_since)
            answers = await self._builder.answer_some(batch, requests)
            # With nothing to append, only a fresh read shows that no other worker has made a refusal wrong.
            holds = await self._store(cache, batch, requests) if batch.entries else self._has_read
            if holds:
                self.lost_at = None if self.lost_at == lost_at else self.lost_at
                return batch, answers
            if batch.entries and time.monotonic() > give_up_at:
                break
            if attempt >= ATTEMPTS_BEFORE_ASKING:
                pause = PauseWrites(min(MAX_ASKED_PAUSE_S, 2 * (time.monotonic() - started)))
                await self._resources.store.announce(self._room_id, msgspec.json.encode(pause))
            is_behind = True
        raise unavailable("Other workers kept this room busy.")

    async def _store(self, cache: CachedRoom, batch: Batch, requests: list[Request]) -> bool:
        """Append the batch and publish it. False if another worker wrote first."""
        store, before, commit = self._resources.store, cache.room, batch.commit()
        started = time.monotonic()
        try:
            if batch.deletes_room:
                await store.release_code(batch.room.code, self._room_id)
                last_events = msgspec.json.encode(LastEvents(list(map(event_view, batch.events))))
                await store.delete(self._room_id, cache.head, last_events)
            else:
                await store.append(self._room_id, commit)
        except Conflict:
            metrics.CONFLICTS.inc()
            return False
        self.confirmed_at = time.monotonic()
        metrics.COMMIT_SECONDS.observe(self.confirmed_at - started)
        metrics.EVENTS.inc(len(batch.events))
        if commit.snapshot:
            if requests and (growth := len(commit.snapshot) - cache.snapshot_size) > 0:
                self._resources.storage.charge(requests[0].address, growth)
            cache.snapshot_saved(len(commit.snapshot))
        if code_needs_renewal(before, batch.room) and not batch.deletes_room:
            self._resources.renew_code(batch.room)
        cache.advance(batch.entries, batch.room, batch.alarm)
        self._publish(batch.events, before, batch.room)
        return True

    def _publish(self, events: Sequence[Event], before: Room, room: Room) -> None:
        if not events or self._cache is None:
            return
        self.clock.observe(room.at)
        if room.code != before.code:
            self._resources.tasks.spawn(self._resources.store.release_code(before.code, self._room_id))
        self._broadcaster.publish(events, before, room)

    # Following the log.

    async def _catch_up(self) -> CachedRoom:
        try:
            cache = await self._follow() or await self._load()
        except StoreUnavailable:
            self._set_available(False)
            raise
        self._set_available(True)
        self._has_read, self.confirmed_at = True, time.monotonic()
        return cache

    async def _follow(self) -> CachedRoom | None:
        """The cache, level with the log. None if there is none, or if the log has lost its head."""
        if (cache := self._cache) is None:
            return None
        before = cache.room
        try:
            async for events in cache.catch_up(self._resources.store):
                self._publish(events, before, cache.room)
                before = cache.room
        except Diverged:
            self.lost_at = max(cache.room.at, self.lost_at or 0)
            return None
        return cache

    async def _load(self) -> CachedRoom:
        store = self._resources.store
        if (cache := await CachedRoom.load(store, self._room_id)) is None:
            self.forget()
            raise no_such_room()
        try:
            async for _ in cache.catch_up(store):
                pass
        except Diverged:
            raise LogChanged from None
        if cache.alarm is not None:
            # A store that cannot be written still serves readers.
            with suppress(StoreUnavailable):
                await store.repair_alarm(self._room_id)
        if self.lost_at is not None:
            metrics.ROLLBACKS.inc()
            log.warning("rollback", room=hash_secret(self._room_id)[:8], seq=cache.room.seq)
        self._cache = cache
        self.clock.observe(cache.room.at)
        self._broadcaster.start(cache.room)
        return cache

    def _set_available(self, available: bool) -> None:
        if available != self.is_available:
            self.is_available, self._store_back_at = available, time.monotonic()
            self._broadcaster.publish_status(Availability(available=available))


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreUnavailable):
        metrics.STORE_FAILURES.inc()
        return unavailable(error)
    log.exception("commit_failed")
    return unavailable("The server could not handle this.")
