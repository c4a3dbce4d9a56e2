"""One queue for each room and worker: all commands that wait are decided together, and stored in one call.

The append succeeds only on the expected head. After a conflict the committer catches up and decides again.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import msgspec
import structlog

from sadari.live import metrics
from sadari.live.draft import Draft
from sadari.live.drafter import Answer, Drafter
from sadari.live.notices import Farewell, GiveWay
from sadari.live.replica import Observer, Replica
from sadari.live.services import Services
from sadari.protocol.views import event_view
from sadari.room.commands import Command
from sadari.room.refusals import unavailable
from sadari.room.state import Actor, Room
from sadari.rules.refusal import Refusal
from sadari.store.interface import Conflict, StoreUnavailable

MAX_WAITING = 5_000
MAX_BATCH = 100
CONFLICT_DEADLINE_S = 3
# A slow decision would lose every append to quick ones elsewhere, so it asks the other workers to give way.
ATTEMPTS_BEFORE_ASKING = 3
MAX_GIVE_WAY_S = 0.5

log = structlog.get_logger()


@dataclass(slots=True)
class Request:
    actor: Actor
    command: Command
    reply: Callable[[Answer], None]


class Committer:
    def __init__(self, room_id: str, services: Services, observer: Observer) -> None:
        self.replica = Replica(room_id, services.store, observer)
        self.busy = False
        self._drafter = Drafter(self.replica, services)
        self._services = services
        self._observer = observer
        self._requests: list[Request] = []
        self._readers: list[asyncio.Future[Room | Refusal]] = []
        self._behind = False

    def submit(self, request: Request) -> None:
        """`request.reply` is called once. With a receipt, the command is stored."""
        if len(self._requests) >= MAX_WAITING:
            request.reply(unavailable("Too many commands are waiting in this room."))
            return
        self._requests.append(request)
        self._wake()

    async def current(self) -> Room:
        """The room, with every command that any worker had acknowledged when this was called."""
        reader: asyncio.Future[Room | Refusal] = asyncio.get_running_loop().create_future()
        self._readers.append(reader)
        self.refresh()
        if isinstance(found := await reader, Refusal):
            raise Refusal(*found.args)
        return found

    def refresh(self) -> None:
        """Catch up soon, and act on whatever is due."""
        self._behind = True
        self._wake()

    def rest(self, seconds: float) -> None:
        """Begin no batch for so long."""
        self._drafter.rest_until = max(self._drafter.rest_until, time.monotonic() + seconds)

    def _wake(self) -> None:
        if not self.busy:
            self.busy = True
            self._services.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._requests or self._behind:
                if (rest_s := self._drafter.rest_until - time.monotonic()) > 0:
                    await asyncio.sleep(rest_s)
                await self._serve_batch()
        finally:
            self.busy = False

    async def _serve_batch(self) -> None:
        requests, self._requests = self._requests[:MAX_BATCH], self._requests[MAX_BATCH:]
        readers, self._readers = self._readers, []
        behind, self._behind = self._behind, False
        self.replica.is_fresh = False
        failure, draft = None, None
        try:
            draft, answers = await self._settle(requests, behind)
        except Exception as error:
            failure = self._refusal_for(error)
            answers = [failure] * len(requests)
            # The outcome of a failed write is in the log. A failed read waits for the timer instead.
            self._behind |= bool(requests) and isinstance(error, StoreUnavailable)
        for request, answer in zip(requests, answers, strict=True):
            request.reply(answer)
        self._release(readers, failure)
        if draft and draft.deletes_room:
            self._observer.on_gone()

    def _release(self, readers: list[asyncio.Future[Room | Refusal]], failure: Refusal | None) -> None:
        """A store that can be read but not written still serves readers."""
        ledger = self.replica.ledger if self.replica.is_fresh else None
        found = ledger.room if ledger else failure or unavailable("The room is not loaded.")
        for reader in readers:
            if not reader.cancelled():
                reader.set_result(found)

    async def _settle(self, requests: list[Request], behind: bool) -> tuple[Draft, list[Answer]]:
        give_up_at = time.monotonic() + CONFLICT_DEADLINE_S
        ledger = None if behind else self.replica.ledger
        for attempt in count(1):
            started = time.monotonic()
            draft = await self._drafter.begin(ledger or await self.replica.catch_up())
            answers = [await self._drafter.answer(draft, each.actor, each.command) for each in requests]
            # With nothing to append, only a fresh read shows that no other worker has made a refusal wrong.
            holds = self.replica.is_fresh if draft.is_empty else await self._store(draft)
            if holds:
                self.replica.lost_at = None
                return draft, answers
            if time.monotonic() > give_up_at:
                break
            if attempt >= ATTEMPTS_BEFORE_ASKING:
                notice = GiveWay(min(MAX_GIVE_WAY_S, 2 * (time.monotonic() - started)))
                await self._services.store.announce(draft.room.id, msgspec.json.encode(notice))
            ledger = None
        raise unavailable("Other workers kept this room busy.")

    async def _store(self, draft: Draft) -> bool:
        store, room, commit = self._services.store, draft.room, draft.commit()
        started = time.monotonic()
        try:
            if draft.deletes_room and commit.expected:
                await store.release_code(room.code, room.id)
                farewell = msgspec.json.encode(Farewell(list(map(event_view, draft.events))))
                await store.delete(room.id, commit.expected, farewell)
            else:
                await store.append(room.id, commit)
        except Conflict:
            metrics.CONFLICTS.inc()
            return False
        self.replica.confirmed_at = time.monotonic()
        metrics.COMMIT_SECONDS.observe(self.replica.confirmed_at - started)
        metrics.EVENTS.inc(len(draft.events))
        draft.apply()
        if draft.events:
            self._observer.on_events(draft.events, room)
        return True

    def _refusal_for(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, StoreUnavailable):
            metrics.STORE_FAILURES.inc()
            return unavailable(error)
        log.exception("commit_failed")
        return unavailable("The server could not handle this.")
