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
from sadari.live.clock import now_ms
from sadari.live.draft import Draft
from sadari.live.formats import Receipt
from sadari.live.ledger import Ledger
from sadari.live.notices import Farewell, GiveWay
from sadari.live.replica import Observer, Replica
from sadari.live.services import Services, draw_seed
from sadari.live.tracing import NotTraced
from sadari.protocol.views import event_view
from sadari.room.commands import ChangeCode, Command
from sadari.room.deadlines import next_deadline
from sadari.room.decide import SERVER, AnyCommand, ReplaceSeed, Tick
from sadari.room.decision import Situation
from sadari.room.refusals import (
    unavailable,
)
from sadari.room.state import Actor, Room
from sadari.rules.refusal import Refusal
from sadari.store.interface import Conflict, StoreUnavailable

MAX_WAITING = 5_000
MAX_BATCH = 100
CONFLICT_DEADLINE_S = 3
# A slow decision would lose every append to quick ones elsewhere, so it asks the other workers to give way.
ATTEMPTS_BEFORE_ASKING = 3
MAX_GIVE_WAY_S = 0.5
# After a host's costly command, such as a list of 500, the room rests, so that others get the worker.
COSTLY_COMMAND_S = 0.002
REST_FACTOR = 3

Answer = Receipt | Refusal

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
        self._services = services
        self._observer = observer
        self._requests: list[Request] = []
        self._readers: list[asyncio.Future[Room | Refusal]] = []
        self._behind = False
        self._rest_until = 0.0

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
        self._rest_until = max(self._rest_until, time.monotonic() + seconds)

    def _wake(self) -> None:
        if not self.busy:
            self.busy = True
            self._services.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._requests or self._behind:
                if (rest_s := self._rest_until - time.monotonic()) > 0:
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
        for reader in readers:
            if not reader.cancelled():
                reader.set_result(
                    ledger.room if ledger else failure or unavailable("The room is not loaded.")
                )

    async def _settle(self, requests: list[Request], behind: bool) -> tuple[Draft, list[Answer]]:
        give_up_at = time.monotonic() + CONFLICT_DEADLINE_S
        ledger = None if behind else self.replica.ledger
        for attempt in count(1):
            started = time.monotonic()
            draft = await self._begin(ledger or await self.replica.catch_up())
            answers = [await self._answer(draft, request) for request in requests]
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

    async def _begin(self, ledger: Ledger) -> Draft:
        """A draft that holds the server's own commands, which come before anyone's."""
        draft, lost_at = Draft(ledger, self._services.limits.max_events), self.replica.lost_at
        if lost_at is not None and draft.room.seed_replaced_at <= lost_at:
            await self._add(draft, SERVER, ReplaceSeed("rollback"))
        if (deadline := next_deadline(draft.room)) is not None and deadline <= now_ms():
            await self._add(draft, SERVER, Tick(self.replica.serving_since))
        return draft

    async def _answer(self, draft: Draft, request: Request) -> Answer:
        actor, command = request.actor, request.command
        try:
            receipt = draft.receipt_for(actor.token or "", command.id) or await self._add(
                draft, actor, command
            )
        except Refusal as refusal:
            return refusal
        assert receipt is not None
        return receipt

    async def _add(self, draft: Draft, actor: Actor, command: AnyCommand) -> Receipt | None:
        tracer, by_host = self._services.tracer, draft.room.is_host(actor)
        new_code = (
            await self._services.new_code(draft.room.id)
            if by_host and isinstance(command, ChangeCode)
            else ""
        )
        while True:
            started = time.thread_time()
            try:
                situation = Situation(
                    now=now_ms(), draw_seed=draw_seed, new_code=new_code, trace=tracer.at_once
                )
                return draft.add(actor, command, situation)
            except NotTraced as missing:
                plan = missing.plan
            finally:
                if by_host and (spent := time.thread_time() - started) > COSTLY_COMMAND_S:
                    self._rest_until = max(self._rest_until, time.monotonic()) + spent * REST_FACTOR
                    await asyncio.sleep(0)
            await tracer.prepare(plan)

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
