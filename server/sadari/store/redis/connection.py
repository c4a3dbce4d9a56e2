"""One connection to Redis: hiredis on an asyncio transport, with redis-py's errors and TLS settings.

redis-py's clients resend a write whose reply was lost, and cannot put WAIT on the connection that wrote to a
cluster. Its bare connections do neither, but cost a quarter of all that a move costs.
"""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, Self, cast

import hiredis
from redis import exceptions
from redis.asyncio import SSLConnection
from redis.asyncio.connection import DefaultParser

from sadari.store.redis.url import Address, Login

Command = Sequence[str | bytes | int]

FAILURES = (exceptions.RedisError, OSError)


class Connection(asyncio.Protocol):
    """It serves one caller at a time, ends at its first error, and is never reconnected.

    `on_push` gets the replies that no `ask` awaits, as a subscriber's are.
    """

    def __init__(self) -> None:
        self.on_push: Callable[[Any], None] = lambda _: self.close()
        self.closed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._parser = hiredis.Reader(exceptions.InvalidResponse, DefaultParser.parse_error)
        self._answer: asyncio.Future[list[Any]] | None = None
        self._replies: list[Any] = []
        self._expected = 0
        self._deadline = 0.0
        self._checked_at = float("inf")

    @classmethod
    async def open(cls, address: Address, login: Login) -> Self:
        """Connect and log in. The caller sets the time limit."""
        options: dict[str, Any] | None = login.tls
        tls = None if options is None else SSLConnection(**options).ssl_context.get()
        _, connection = await asyncio.get_running_loop().create_connection(cls, *address, ssl=tls)
        greeting: list[Command] = []
        if login.password is not None:
            greeting.append(("AUTH", *filter(None, [login.username]), login.password))
        if login.db:
            greeting.append(("SELECT", login.db))
        if greeting:
            await connection.ask(greeting, deadline=float("inf"))
        return connection

    def tell(self, commands: Sequence[Command]) -> None:
        """Send commands, and await no reply."""
        if not self.closed.is_set() and not self._transport.is_closing():
            self._transport.write(b"".join([hiredis.pack_command(tuple(each)) for each in commands]))  # type: ignore[arg-type]

    async def ask(self, commands: Sequence[Command], deadline: float) -> list[Any]:
        """The replies, by a time of `time.monotonic()`. The first error is raised."""
        if self.closed.is_set():
            raise exceptions.ConnectionError("Connection closed by server.")
        answer: asyncio.Future[list[Any]] = self._loop.create_future()
        self._answer = answer
        self._replies, self._expected, self._deadline = [], len(commands), deadline
        if deadline < self._checked_at:
            self._check_at(deadline)
        try:
            self.tell(commands)
            return await answer
        except BaseException:
            # A reply may still come, and must not be taken for the next caller's.
            self.close()
            raise

    def close(self, error: Exception | None = None) -> None:
        self.closed.set()
        self._transport.abort()
        if self._answer and not self._answer.done():
            self._answer.set_exception(error or exceptions.ConnectionError("Connection closed by server."))
        self._answer = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close(exc if isinstance(exc, OSError) else None)

    def data_received(self, data: bytes) -> None:
        self._parser.feed(data)
        try:
            while (reply := self._parser.gets()) is not False:
                self._take(reply)
        except exceptions.RedisError as error:
            self.close(error)

    def _take(self, reply: Any) -> None:
        if isinstance(reply, exceptions.RedisError):
            raise reply
        if self._answer is None:
            self.on_push(reply)
            return
        self._replies.append(reply)
        if len(self._replies) == self._expected:
            if not self._answer.done():
                self._answer.set_result(self._replies)
            self._answer, self._replies = None, []

    def _check_at(self, deadline: float) -> None:
        """A timer for each command would be costly, so one is set again only when it has run out."""
        self._checked_at = deadline
        self._loop.call_later(deadline - monotonic(), self._check, deadline)

    def _check(self, set_for: float) -> None:
        if set_for != self._checked_at:
            return
        self._checked_at = float("inf")
        if self._answer and self._deadline <= set_for:
            self.close(TimeoutError())
        elif self._answer and self._deadline < self._checked_at:
            self._check_at(self._deadline)
