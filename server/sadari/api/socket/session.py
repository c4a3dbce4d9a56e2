"""What a socket may send once it has been welcomed, and how each message is answered."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from hmac import compare_digest

import msgspec

from sadari.api.admission import Admission
from sadari.games.engine import EndRound
from sadari.hub import metrics
from sadari.hub.audience import Viewer
from sadari.hub.pacing import Pacer
from sadari.hub.queue import Answer, Priority, Request
from sadari.hub.room import OpenRoom
from sadari.protocol.decoding import id_in, read_message
from sadari.protocol.messages import Ack, Back, Cheer, Error, Hello, Ping, Pong
from sadari.room.decision import Command
from sadari.room.seats import Join
from sadari.room.settings import DeleteRoom
from sadari.room.state import hash_secret
from sadari.rules.reading import read_code
from sadari.rules.refusal import ErrorCode, Refusal, forbidden, no_such_room

# A large message costs more to read, so it counts as several commands.
BYTES_PER_COMMAND = 16 * 1024
# What reading and answering a message costs the event loop, besides deciding it.
WORK_PER_MESSAGE_S, WORK_PER_BYTE_S = 100e-6, 100e-9
# A socket is paused only once it has caused this much work, since a pause is work too.
WORK_BEFORE_PAUSE_S, OUTSIDERS_WORK_BEFORE_PAUSE_S = 0.002, 0.0005
# Anyone can be the host of a room of their own, so a socket that is only refused counts as an outsider.
MAX_REFUSALS_IN_A_ROW = 20

_FROM_CROWD = Cheer | Back
_ENDINGS = EndRound | DeleteRoom


class Session:
    """One socket's messages. It is not read while it is paused, so a flood slows only its sender."""

    __slots__ = ("_address", "_admission", "_cheers_full_at", "_refusals", "_room", "_viewer", "_work_s")

    def __init__(self, admission: Admission, address: str, room: OpenRoom, viewer: Viewer) -> None:
        self._admission = admission
        self._address = address
        self._room = room
        self._viewer = viewer
        self._work_s = self._cheers_full_at = 0.0
        self._refusals = 0
        if viewer.you.host:
            room.keep_code()
        room.visit(address)

    def handle(self, data: bytes) -> Awaitable[None] | None:
        """Act on a message. What this returns must be awaited before the socket's next message is read."""
        message = None
        try:
            message = read_message(data)
            if isinstance(message, _FROM_CROWD):
                pacer = self._count_in_crowd(message, len(data))
                return self._pace(pacer, len(data)) if pacer else None
            if isinstance(message, Ping):
                self._viewer.send(Pong(now=self._room.writer.clock.now()))
                # A screen that stays connected for weeks is a visitor too.
                self._room.visit(self._address)
            else:
                request = self._request(message, len(data))
                if request.priority is Priority.OUTSIDER or isinstance(message, Join):
                    return self._submit_and_wait(request)
                self._room.writer.submit(request)
        except Refusal as refusal:
            self._answer(message.id if isinstance(message, Command) else id_in(data), refusal)
        return self._pace(self._pacer, len(data))

    def end(self) -> None:
        self._room.broadcaster.dismiss(self._viewer)

    @property
    def _priority(self) -> Priority:
        you = self._viewer.you
        return Priority.HOST if you.host else Priority.PLAYER if you.player else Priority.OUTSIDER

    @property
    def _pacer(self) -> Pacer:
        is_outsider = self._priority is Priority.OUTSIDER or self._refusals >= MAX_REFUSALS_IN_A_ROW
        return self._admission.outsiders if is_outsider else self._admission.players

    def _pace(self, pacer: Pacer, size: int) -> Awaitable[None] | None:
        """Count the work of one message, and return a pause once enough has gathered."""
        self._work_s += WORK_PER_MESSAGE_S + WORK_PER_BYTE_S * size
        is_player = pacer is self._admission.players
        if self._work_s < (WORK_BEFORE_PAUSE_S if is_player else OUTSIDERS_WORK_BEFORE_PAUSE_S):
            return None
        work_s, self._work_s = self._work_s, 0
        return pacer.pause(self._address, self._room.id, work_s)

    def _count_in_crowd(self, message: Cheer | Back, size: int) -> Pacer | None:
        """Count a cheer or a backer. If it is beyond the budget, return the pacer that it must wait for.

        Such a cheer is dropped. A `back` never is, since its sender would not know.
        """
        budget, crowd = self._admission.cheers, self._room.broadcaster.crowd
        full_at = budget.spend_for_socket(self._cheers_full_at, size)
        self._cheers_full_at = full_at or self._cheers_full_at
        is_allowed = full_at is not None and budget.spend_for_address(self._address)
        if isinstance(message, Back):
            crowd.back(self._viewer, message)
        elif is_allowed:
            crowd.cheer(message.emoji)
        if is_allowed:
            return None
        # A player's next move must not wait because others at the address cheer too much.
        is_blameless_player = full_at is not None and self._priority is not Priority.OUTSIDER
        return self._admission.players if is_blameless_player else budget.excess

    def _request(self, message: Hello | Command, size: int) -> Request:
        """Count a command against its sender's limit, or refuse it."""
        actor, priority = self._viewer.actor, self._priority
        if isinstance(message, Hello):
            raise Refusal(ErrorCode.BAD_MESSAGE, "This socket has already said `hello`.")
        if actor.token is None:
            raise forbidden("token", "Without a `token` in its `hello`, a socket can only watch.")
        # Hosts share a bucket, since tokens can be made up. Endings have their own, which no flood drains.
        sender = self._room.id if priority is Priority.HOST else actor.token
        is_an_ending = isinstance(message, _ENDINGS)
        self._admission.commands.spend(
            (priority is Priority.HOST, sender, is_an_ending), 1 + size // BYTES_PER_COMMAND
        )
        return Request(actor, message, partial(self._answer, message.id), priority, self._address, size)

    async def _submit_and_wait(self, request: Request) -> None:
        """An outsider has one command in the room at a time. After a join, the next is then a player's."""
        answered: asyncio.Future[tuple[Answer, float]] = asyncio.get_running_loop().create_future()
        request.reply = lambda *answer: None if answered.done() else answered.set_result(answer)
        try:
            if isinstance(request.command, Join) and await self._count_join(request.command):
                request.priority = min(request.priority, Priority.PLAYER)
            self._room.writer.submit(request)
            self._answer(request.command.id, *await answered)
        except Refusal as refusal:
            self._answer(request.command.id, refusal)
        if pause := self._pace(self._pacer, request.size):
            await pause

    async def _count_join(self, join: Join) -> bool:
        """Count a join against its limits, and say whether it has the room's code or a seat's key."""
        if (room := self._room.writer.room) is None:
            raise no_such_room()
        has_key = join.reserved_seat(room) is not None
        has_code = has_key or read_code(join.code) == room.code
        if not (has_key or compare_digest(hash_secret(join.invite), hash_secret(room.invitation_secret))):
            await self._admission.count_guess(self._address, has_code, room.id)
        if has_code and self._viewer.actor.token not in room.holders:
            self._admission.joins.spend(room.id)
        return has_code

    def _answer(self, command_id: str | None, answer: Answer, work_s: float = 0) -> None:
        self._work_s += work_s
        if not isinstance(answer, Refusal):
            self._refusals = 0
            ack = Ack(id=command_id or "", seq=answer.seq, player=answer.player)
            self._viewer.send(answer.answer | msgspec.to_builtins(ack) if answer.answer else ack)
            metrics.ACKS.inc()
            return
        self._refusals += answer.code not in (ErrorCode.UNAVAILABLE, ErrorCode.TOO_FAST)
        self._viewer.send(error_for(command_id, answer))
        metrics.COMMANDS.labels(answer.code).inc()
        if answer.params.get("fits_long_names") and not self._viewer.you.host:
            self._room.report_long_name()


def error_for(command_id: str | None, refusal: Refusal) -> Error:
    return Error(
        id=command_id,
        code=refusal.code,
        message=refusal.message,
        params=refusal.params or None,
        retry_after_ms=refusal.retry_after_ms,
    )
