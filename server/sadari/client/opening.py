"""The two ways to get a client."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from secrets import token_urlsafe

from sadari.client.client import Client
from sadari.client.connection import Connection
from sadari.client.http import make_room
from sadari.client.links import Link, read_hub
from sadari.client.nonces import contribute_nonces
from sadari.client.sender import MAX_TIMEOUT_S, Sender
from sadari.protocol.http import NewRoom
from sadari.rules.refusal import ErrorCode, Refusal

_TIMEOUT_S = 60
_LONGEST_HEARTBEAT_S = 10


@asynccontextmanager
async def connect(
    link: str, *, token: str | None = None, host_key: str | None = None, timeout_s: float = _TIMEOUT_S
) -> AsyncIterator[Client]:
    """Open a room by its link or an invitation. An earlier `token` gets its seat back.

    It raises at once if the hub cannot be reached, and after that reconnects for as long as it is open.
    A command that stays unanswered for `timeout_s` raises `unavailable`.
    """
    if not 0 < timeout_s <= MAX_TIMEOUT_S:
        raise ValueError(f"timeout_s must be above 0 and at most {MAX_TIMEOUT_S}, not {timeout_s}.")
    heartbeat_s = min(timeout_s / 6, _LONGEST_HEARTBEAT_S)
    connection = Connection(Link.read(link), token or token_urlsafe(24), host_key, heartbeat_s)
    sender = Sender(connection, timeout_s)
    # Not a task group, which would wrap the caller's own exceptions.
    tasks = [asyncio.create_task(connection.run())]
    try:
        await _welcome(connection, timeout_s)
        tasks.append(asyncio.create_task(contribute_nonces(connection, sender)))
        yield Client(connection, sender)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


@asynccontextmanager
async def create_room(
    hub: str, title: str = "", *, long_names: bool = False, timeout_s: float = _TIMEOUT_S
) -> AsyncIterator[Client]:
    """Make a room on the hub at this address, and open it as its host. The room outlives the client."""
    address = read_hub(hub)
    keys = await make_room(address, NewRoom(title=title, long_names=long_names))
    async with connect(Link(address, keys.room).page, host_key=keys.host_key, timeout_s=timeout_s) as client:
        yield client


async def _welcome(connection: Connection, timeout_s: float) -> None:
    try:
        await asyncio.wait_for(connection.until(lambda: connection.mirror.unread), timeout_s)
    except TimeoutError:
        raise Refusal(ErrorCode.UNAVAILABLE, f"{connection.link.hub} did not answer in time.") from None
