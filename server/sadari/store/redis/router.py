"""Takes a command to the server that holds its key, within the deadline."""

import asyncio
from hashlib import sha1
from pathlib import Path
from time import monotonic
from typing import Any

from redis import exceptions

from sadari.store.common import DEADLINE_S
from sadari.store.interface import StoreUnavailable
from sadari.store.redis.connection import FAILURES, Command
from sadari.store.redis.node import Node, unavailable
from sadari.store.redis.topology import Topology
from sadari.store.redis.url import Address

REDIRECT_PAUSE_S = 0.02
REPLICA_WAIT_MS = int(DEADLINE_S * 750)

_sources: dict[str | bytes | int, bytes] = {}


def script(name: str) -> tuple[str, str]:
    """The start of a command that runs the Lua file of this name."""
    source = Path(__file__).with_name(f"{name}.lua").read_bytes()
    digest = sha1(source, usedforsecurity=False).hexdigest()
    _sources[digest] = source
    return "EVALSHA", digest


FENCE = script("fence")


class Router:
    """Sends commands. One is sent again only when a reply says that it did not run."""

    def __init__(self, topology: Topology, wait_replicas: int) -> None:
        self.topology = topology
        self._replicas = wait_replicas

    async def call(self, key: str, command: Command) -> Any:
        """Send a command without waiting for replicas."""
        return (await self._send(key, [command]))[0]

    async def write(self, key: str, command: Command) -> Any:
        return await self._replicated(key, [command]) if self._replicas else await self.call(key, command)

    async def read(self, key: str, command: Command) -> Any:
        """WAIT counts only its own connection's writes, so a write that changes nothing follows the read."""
        if not self._replicas:
            return await self.call(key, command)
        return await self._replicated(key, [command, (*FENCE, 1, key)])

    async def ask(self, node: Node, command: Command) -> Any:
        """Send a command that is about one server, not about a key."""
        try:
            return (await node.send([command], monotonic() + DEADLINE_S))[0]
        except FAILURES as error:
            raise unavailable(node.address, error) from error

    async def _replicated(self, key: str, commands: list[Command]) -> Any:
        reply, *_, replicas = await self._send(key, [*commands, ("WAIT", self._replicas, REPLICA_WAIT_MS)])
        if replicas < self._replicas:
            self.topology.mark_stale()
            raise StoreUnavailable(f"{self.topology} has {replicas} of {self._replicas} replicas in step.")
        return reply

    async def _send(self, key: str, commands: list[Command]) -> list[Any]:
        try:
            return await self._follow_redirects(key, commands, monotonic() + DEADLINE_S)
        except FAILURES as error:
            node = self.topology.master_for(key)
            if not isinstance(error, exceptions.OutOfMemoryError):
                # The other connections are likely as dead, or lead to a master that is one no longer.
                self.topology.mark_stale()
                node.disconnect()
            raise unavailable(node.address, error) from error

    async def _follow_redirects(self, key: str, commands: list[Command], deadline: float) -> list[Any]:
        importer = None
        while monotonic() < deadline:
            if self.topology.is_stale:
                async with asyncio.timeout(deadline - monotonic()):
                    await self.topology.refresh_if_stale()
            node = importer or self.topology.master_for(key)
            try:
                if not importer:
                    return await node.send(commands, deadline)
                asking = [each for command in commands for each in (("ASKING",), command)]
                return (await node.send(asking, deadline))[1::2]
            except exceptions.NoScriptError:
                commands = [_with_source(command) for command in commands]
            except (exceptions.MovedError, exceptions.TryAgainError):
                importer = None
                self.topology.mark_stale()
                await asyncio.sleep(REDIRECT_PAUSE_S)
            except exceptions.AskError as redirect:
                importer = self.topology.node(Address(redirect.host or node.address.host, redirect.port))
        raise TimeoutError


def _with_source(command: Command) -> Command:
    """A server forgets its scripts when it restarts. EVAL runs one and loads it again."""
    return ("EVAL", _sources[command[1]], *command[2:]) if command[0] == "EVALSHA" else command
