"""Fills a writer's batches: it gives each command its inputs, has it decided, and charges for its bytes."""

import asyncio
import time

from sadari.games.engine import SERVER, AnyCommand, ReplaceSeed, Tick, Visit, Wake, next_deadline
from sadari.hub.batch import Addition, Batch
from sadari.hub.cache import CachedRoom
from sadari.hub.clock import RoomClock
from sadari.hub.pacing import SLICE_S
from sadari.hub.prepaid import prepaid_bytes
from sadari.hub.queue import Answer, Request
from sadari.hub.resources import Resources, draw_seed
from sadari.room.decision import Inputs
from sadari.room.settings import ChangeCode
from sadari.rules.refusal import Refusal, no_such_room
from sadari.store.format import Receipt

# A decision may have waited for the store or the side process, which is no work of the event loop.
MAX_COUNTED_WORK_S = 0.03

# The server's own commands that are asked for from outside the writer, each with who caused it.
Calls = dict[Wake | Visit, str]


class BatchBuilder:
    """It changes neither the cache nor the log, so the writer can have a batch built again."""

    def __init__(self, room_id: str, resources: Resources, clock: RoomClock) -> None:
        self._room_id = room_id
        self._resources = resources
        self._clock = clock

    async def begin(self, cache: CachedRoom, calls: Calls, lost_at: int | None, serving_since: int) -> Batch:
        """A batch that holds the server's own commands, which come before anyone's."""
        batch, commands = Batch(cache, self._resources.limits), list[AnyCommand]()
        if lost_at is not None and batch.room.seed_replaced_at <= lost_at:
            commands.append(ReplaceSeed("rollback"))
        now, deadline = self._clock.now(), next_deadline(batch.room, serving_since)
        if deadline is not None and deadline <= now:
            commands.append(Tick(serving_since))
        if Visit() in calls:
            commands.append(Visit())
        for command in commands:
            decision = await self._resources.decider.decide_here(batch.room, SERVER, command, self._inputs())
            batch.add(batch.prepare(SERVER, command, decision), calls.get(Visit(), ""))
        if Wake() in calls:
            batch.add(await self._decide_wake(batch, calls[Wake()]))
        return batch

    async def answer_some(self, batch: Batch, requests: list[Request]) -> list[Answer]:
        """Decide the first requests, until the batch has taken its slice of time. The rest must wait."""
        answers: list[Answer] = []
        began = time.monotonic()
        for request in requests:
            started = time.monotonic()
            try:
                answers.append(await self._decide(batch, request))
            except Refusal as refusal:
                answers.append(refusal)
            request.work_s += min(MAX_COUNTED_WORK_S, time.monotonic() - started)
            if time.monotonic() - began > SLICE_S:
                await asyncio.sleep(0)
                break
        return answers

    async def _decide(self, batch: Batch, request: Request) -> Receipt:
        """Add a command to the batch, with what a pure decision cannot fetch: the time, seeds and codes."""
        actor, command, resources = request.actor, request.command, self._resources
        if receipt := batch.receipt_for(actor.token or "", command.id):
            return receipt
        if batch.deletes_room:
            raise no_such_room()
        inputs = self._inputs()
        if isinstance(command, ChangeCode) and batch.room.is_host(actor):
            inputs.new_code = await resources.new_code(self._room_id)
        decision = await resources.decider.decide(batch.room, request, inputs)
        addition = await batch.prepare_in_slices(actor, command, decision)
        if not request.is_charged:
            size = addition.size + prepaid_bytes(batch.room, decision.room)
            if addition.is_an_ending:
                resources.storage.charge(request.address, size)
            else:
                await resources.storage.spend(request.address, self._room_id, size)
            request.is_charged = True
        batch.add(addition, request.address)
        assert addition.receipt is not None
        return addition.receipt

    async def _decide_wake(self, batch: Batch, sender: str, is_full: bool = False) -> Addition:
        """What the alarm causes. If the room has no space for that, it is decided again as in a full room."""
        decision = await self._resources.decider.wake(batch.room, self._inputs(is_full), sender)
        await self._resources.turns.wait()
        addition = await batch.prepare_in_slices(SERVER, Wake(), decision)
        try:
            batch.check_space(addition)
        except Refusal:
            return addition if is_full else await self._decide_wake(batch, sender, is_full=True)
        return addition

    def _inputs(self, is_full: bool = False) -> Inputs:
        return Inputs(
            now=self._clock.now(),
            draw_seed=draw_seed,
            max_keep_days=self._resources.limits.max_keep_days,
            is_full=is_full,
            chain=self._resources.chain,
        )
