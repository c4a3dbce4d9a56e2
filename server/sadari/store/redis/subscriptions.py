"""Keeps every wanted channel subscribed on the server that holds it, through outages and moves."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from sadari.store.interface import StoreUnavailable
from sadari.store.redis.node import FAILURES, Command, Node
from sadari.store.redis.topology import Topology

PING_INTERVAL_S = 1.0
SILENCE_LIMIT_S = 3.0
RETRY_PAUSE_S = 0.2
SURVEY_INTERVAL_S = 1.0

# Called with a message, or with None when the subscription is confirmed.
Receiver = Callable[[bytes | None], None]

logger = logging.getLogger(__name__)


class Link:
    """One subscriber connection. It ends at the first trouble, and is never reconnected."""

    def __init__(
        self, node: Node, deliver: Callable[[str, bytes | None], None], lose: Callable[[set[str]], None]
    ) -> None:
        self.channels: set[str] = set()
        self._connection = node.new_connection()
        self._deliver, self._lose = deliver, lose
        self._leaving: list[str] = []
        self._outbox: list[Command] = []
        self._has_mail = asyncio.Event()
        self._heard_at = 0.0
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(lambda _: lose(self.channels))

    def subscribe(self, channel: str) -> None:
        self.channels.add(channel)
        self._post("SSUBSCRIBE", channel)

    def unsubscribe(self, channel: str) -> None:
        if channel in self.channels:
            self.channels.remove(channel)
            self._leaving.append(channel)
            self._post("SUNSUBSCRIBE", channel)

    def _post(self, *command: str) -> None:
        self._outbox.append(command)
        self._has_mail.set()

    async def _run(self) -> None:
        try:
            async with asyncio.timeout(SILENCE_LIMIT_S):
                await self._connection.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read())
                tasks.create_task(self._write())
                tasks.create_task(self._probe())
        except* FAILURES as trouble:
            logger.debug("A subscriber connection ended: %r", trouble.exceptions[0])
        finally:
            await self._connection.disconnect(nowait=True)

    async def _read(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            reply = await self._connection.read_response()
            self._heard_at = clock()
            match reply:
                case [b"smessage", channel, message]:
                    self._deliver(channel.decode(), message)
                case [b"ssubscribe", channel, _]:
                    self._deliver(channel.decode(), None)
                case [b"sunsubscribe", channel, _]:
                    self._left(channel.decode())

    def _left(self, channel: str) -> None:
        """A cluster also unsubscribes unasked, when the channel's slot has moved."""
        if channel in self._leaving:
            self._leaving.remove(channel)
        else:
            self.channels.discard(channel)
            self._lose({channel})

    async def _write(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            commands, self._outbox = self._outbox, []
            if not self._connection.is_connected:
                # Sending would reconnect, silently and without the earlier subscriptions.
                raise ConnectionResetError
            await self._connection.send_packed_command(self._connection.pack_commands(commands), False)

    async def _probe(self) -> None:
        """A link that has gone silent raises no error, so it is asked to speak."""
        clock = asyncio.get_running_loop().time
        self._heard_at = clock()
        while clock() - self._heard_at < SILENCE_LIMIT_S:
            self._post("PING")
            await asyncio.sleep(PING_INTERVAL_S)
        raise TimeoutError


class Subscriptions:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._receivers: dict[str, Receiver] = {}
        self._homeless: set[str] = set()
        self._has_homeless = asyncio.Event()
        self._links: dict[Node, Link] = {}
        self._tasks = [asyncio.create_task(self._house()), asyncio.create_task(self._survey())]

    def add(self, channel: str, receiver: Receiver) -> None:
        self._receivers[channel] = receiver
        self._homeless.add(channel)
        self._has_homeless.set()

    def remove(self, channel: str) -> None:
        self._receivers.pop(channel, None)
        self._homeless.discard(channel)
        for link in self._links.values():
            link.unsubscribe(channel)

    async def close(self) -> None:
        tasks = [*self._tasks, *(link.task for link in self._links.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    def _deliver(self, channel: str, message: bytes | None) -> None:
        if receiver := self._receivers.get(channel):
            receiver(message)

    def _lose(self, channels: set[str]) -> None:
        self._topology.doubt()
        self._homeless |= channels & self._receivers.keys()
        asyncio.get_running_loop().call_later(RETRY_PAUSE_S, self._has_homeless.set)

    async def _house(self) -> None:
        while await self._has_homeless.wait():
            await self._topology.settle()
            self._has_homeless.clear()
            while self._homeless:
                channel = self._homeless.pop()
                self._link_to(self._topology.home_of(channel)).subscribe(channel)

    def _link_to(self, node: Node) -> Link:
        if node not in self._links or self._links[node].task.done():
            self._links[node] = Link(node, self._deliver, self._lose)
        return self._links[node]

    async def _survey(self) -> None:
        """A deposed master may go on answering as if nothing had happened, so no error would tell."""
        while True:
            await asyncio.sleep(SURVEY_INTERVAL_S)
            with suppress(StoreUnavailable):
                await self._topology.refresh()
            for node in self._links.keys() - self._topology.masters:
                self._links.pop(node).task.cancel()
