"""One Redis server: a pool of connections to it, and its failures in plain words."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from typing import Any

from redis import exceptions

from sadari.store.interface import StoreUnavailable
from sadari.store.redis.connection import Command, Connection
from sadari.store.redis.url import Address, Login

MAX_CONNECTIONS = 32
CAUSES: dict[type[Exception], str] = {
    TimeoutError: "did not answer in time",
    exceptions.AuthenticationError: "refused the password, or wants one",
    exceptions.OutOfMemoryError: "is full (maxmemory)",
    exceptions.ReadOnlyError: "is a read-only replica",
    exceptions.BusyLoadingError: "is still loading its data",
}


def unavailable(where: object, error: Exception) -> StoreUnavailable:
    verb = "refused" if isinstance(error, exceptions.ResponseError) else "does not answer"
    cause = CAUSES.get(type(error)) or f"{verb}: {' '.join(str(error).split()).rstrip('.')}"
    return StoreUnavailable(f"Redis at {where} {cause}.")


def was_refused(error: StoreUnavailable) -> bool:
    """Whether the server does not know the command, or does not allow it to this user."""
    cause = error.__cause__
    is_unknown = isinstance(cause, exceptions.ResponseError) and "unknown" in str(cause).lower()
    return is_unknown or isinstance(cause, exceptions.NoPermissionError)


class Node:
    """A bounded pool of connections to one server. Callers wait their turn."""

    def __init__(self, address: Address, login: Login) -> None:
        self.address = address
        self._login = login
        self._idle: list[Connection] = []
        self._turns = asyncio.Semaphore(MAX_CONNECTIONS)

    async def connect(self) -> Connection:
        """A new connection, outside the pool."""
        return await Connection.open(self.address, self._login)

    async def send(self, commands: Sequence[Command], deadline: float) -> list[Any]:
        """The replies to commands sent once, together, on one connection. The first error is raised.

        `deadline` is a time of `time.monotonic()`, and covers the wait for a connection too.
        """
        if self._turns.locked():
            async with asyncio.timeout(deadline - monotonic()):
                await self._turns.acquire()
        else:
            await self._turns.acquire()
        try:
            if (connection := self._take_idle()) is None:
                async with asyncio.timeout(deadline - monotonic()):
                    connection = await self.connect()
            replies = await connection.ask(commands, deadline)
            self._idle.append(connection)
            return replies
        finally:
            self._turns.release()

    def disconnect(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _take_idle(self) -> Connection | None:
        while self._idle:
            if not (connection := self._idle.pop()).closed.is_set():
                return connection
        return None
