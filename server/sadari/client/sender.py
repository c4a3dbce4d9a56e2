"""Sends each command until it is answered, always under one id, so that it takes effect once."""

import asyncio
from contextlib import suppress
from time import time

from websockets.exceptions import ConnectionClosed

from sadari.client.connection import Connection
from sadari.client.frames import write_command
from sadari.protocol.messages import Ack, Error
from sadari.room.decision import Command
from sadari.rules.refusal import ErrorCode, Refusal

# A hub recognises a token's last 128 commands for 10 minutes. These keep every resend inside that.
MAX_TIMEOUT_S = 540
_WINDOW = 32

_TRY_AGAIN = (ErrorCode.UNAVAILABLE, ErrorCode.TOO_FAST, ErrorCode.RATE_LIMITED)
_DEFAULT_PAUSE_MS = 250


class Sender:
    """The commands in flight on one connection."""

    def __init__(self, connection: Connection, timeout_s: float) -> None:
        self._connection = connection
        self.timeout_s = timeout_s
        self._admitting = asyncio.Lock()
        self._admitted = 0
        self._unanswered: dict[str, int] = {}

    async def send(self, kind: type[Command], /, **fields: object) -> Ack:
        command_id, text = write_command(kind, fields)
        await self._admit(command_id)
        try:
            async with asyncio.timeout(self.timeout_s) as limit:
                return await self._send_until_answered(command_id, text, limit)
        except TimeoutError:
            message = f"{kind.__name__} was not confirmed in {self.timeout_s:g} s. It may have taken effect."
            raise Refusal(ErrorCode.UNAVAILABLE, message) from None
        finally:
            self._connection.mirror.replies.pop(command_id, None)
            del self._unanswered[command_id]
            self._connection.notify()

    async def _admit(self, command_id: str) -> None:
        """Only so many commands may overtake one that is unanswered."""

        def has_room() -> bool:
            return self._admitted - min(self._unanswered.values(), default=self._admitted) < _WINDOW

        async with self._admitting:
            await self._connection.until(has_room)
            self._unanswered[command_id] = self._admitted
            self._admitted += 1

    async def _send_until_answered(self, command_id: str, text: str, limit: asyncio.Timeout) -> Ack:
        # The loop's clock stands still while the computer sleeps, and the hub's memory does not.
        forgotten_at = time() + MAX_TIMEOUT_S
        while True:
            await self._connection.until(lambda: self._connection.socket)
            if time() > forgotten_at:
                raise TimeoutError
            reply = await self._send_once(command_id, text)
            if isinstance(reply, Ack):
                return reply
            if reply is None:
                continue
            if reply.code not in _TRY_AGAIN:
                raise Refusal(reply.code, reply.message, reply.params, reply.retry_after_ms)
            pause_s = (reply.retry_after_ms or _DEFAULT_PAUSE_MS) / 1000
            if reply.code is ErrorCode.TOO_FAST:
                # A countdown may be longer than the timeout, and the move is known not to have happened.
                limit.reschedule(asyncio.get_running_loop().time() + pause_s + self.timeout_s)
                forgotten_at = time() + pause_s + MAX_TIMEOUT_S
            await asyncio.sleep(pause_s)

    async def _send_once(self, command_id: str, text: str) -> Ack | Error | None:
        """None if the socket was lost first."""
        connection, mirror = self._connection, self._connection.mirror
        socket = await connection.until(lambda: connection.socket)
        mirror.replies[command_id] = None
        with suppress(ConnectionClosed):
            await socket.send(text)
        await connection.until(lambda: mirror.answer_to(command_id) or connection.socket is not socket)
        return mirror.answer_to(command_id)
