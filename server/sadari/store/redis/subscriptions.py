"""Keeps every wanted channel subscribed on the server that holds it, through outages and moves."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from sadari.store.interface import StoreUnavailable
from sadari.store.redis.connection import FAILURES, Connection
from sadari.store.redis.node import Node
from sadari.store.redis.topology import PubSub, Topology

PING_INTERVAL_S = 1.0
SILENCE_LIMIT_S = 3.0
RETRY_PAUSE_S = 0.2
MASTER_CHECK_INTERVAL_S = 1.0

# Called with a message, or with None when the subscription is confirmed.
Receiver = Callable[[bytes | None], None]

logger = logging.getLogger(__name__)


class Subscriber:
    """One subscriber connection. It ends at the first error, and is never reconnected."""

    def __init__(
        self,
        node: Node,
        pubsub: PubSub,
        deliver: Callable[[str, bytes | None], None],
        on_lost: Callable[[set[str]], None],
    ) -> None:
        self.channels: set[str] = set()
        self._connection: Connection | None = None
        self._deliver, self._on_lost = deliver, on_lost
        self._pubsub = pubsub
        self._unsubscribing: list[str] = []
        self._last_reply_at = 0.0
        self.task = asyncio.create_task(self._run(node))
        self.task.add_done_callback(lambda _: on_lost(self.channels))

    def subscribe(self, channel: str) -> None:
        self.channels.add(channel)
        if self._connection:
            self._connection.tell([(self._pubsub.subscribe, channel)])

    def unsubscribe(self, channel: str) -> None:
        if self._connection and channel in self.channels:
            self._unsubscribing.append(channel)
            self._connection.tell([(self._pubsub.unsubscribe, channel)])
        self.channels.discard(channel)

    async def _run(self, node: Node) -> None:
        try:
            async with asyncio.timeout(SILENCE_LIMIT_S):
                self._connection = connection = await node.connect()
        except FAILURES as error:
            logger.debug("A subscriber could not connect: %r", error)
            return
        try:
            connection.on_push = self._on_reply
            connection.tell([(self._pubsub.subscribe, channel) for channel in self.channels])
            await self._ping(connection)
        finally:
            connection.close()

    def _on_reply(self, reply: Any) -> None:
        self._last_reply_at = monotonic()
        match reply:
            case [b"message" | b"smessage", channel, message]:
                self._deliver(channel.decode(), message)
            case [b"subscribe" | b"ssubscribe", channel, _]:
                self._deliver(channel.decode(), None)
            case [b"unsubscribe" | b"sunsubscribe", channel, _]:
                self._on_unsubscribed(channel.decode())

    def _on_unsubscribed(self, channel: str) -> None:
        """A cluster also unsubscribes unasked, when the channel's slot has moved."""
        if channel in self._unsubscribing:
            self._unsubscribing.remove(channel)
        else:
            self.channels.discard(channel)
            self._on_lost({channel})

    async def _ping(self, connection: Connection) -> None:
        """Ping until it closes or the replies stop, since a silent connection raises no error."""
        self._last_reply_at = monotonic()
        while not connection.closed.is_set() and monotonic() - self._last_reply_at < SILENCE_LIMIT_S:
            connection.tell([("PING",)])
            with suppress(TimeoutError):
                async with asyncio.timeout(PING_INTERVAL_S):
                    await connection.closed.wait()


class Subscriptions:
    """All of a store's channels. One is pending while no connection is subscribed to it."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._receivers: dict[str, Receiver] = {}
        self._pending: set[str] = set()
        self._has_pending = asyncio.Event()
        self._subscribers: dict[Node, Subscriber] = {}
        self._tasks = [
            asyncio.create_task(self._subscribe_pending()),
            asyncio.create_task(self._watch_masters()),
        ]

    def add(self, channel: str, receiver: Receiver) -> None:
        self._receivers[channel] = receiver
        self._pending.add(channel)
        self._has_pending.set()

    def remove(self, channel: str) -> None:
        self._receivers.pop(channel, None)
        self._pending.discard(channel)
        for subscriber in self._subscribers.values():
            subscriber.unsubscribe(channel)

    async def close(self) -> None:
        tasks = [*self._tasks, *(subscriber.task for subscriber in self._subscribers.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    def _deliver(self, channel: str, message: bytes | None) -> None:
        if receiver := self._receivers.get(channel):
            receiver(message)

    def _on_lost(self, channels: set[str]) -> None:
        self._topology.mark_stale()
        self._pending |= channels & self._receivers.keys()
        asyncio.get_running_loop().call_later(RETRY_PAUSE_S, self._has_pending.set)

    async def _subscribe_pending(self) -> None:
        while await self._has_pending.wait():
            await self._topology.refresh_if_stale()
            self._has_pending.clear()
            while self._pending:
                channel = self._pending.pop()
                self._subscriber_for(self._topology.master_for(channel)).subscribe(channel)

    def _subscriber_for(self, node: Node) -> Subscriber:
        if node not in self._subscribers or self._subscribers[node].task.done():
            self._subscribers[node] = Subscriber(node, self._topology.pubsub, self._deliver, self._on_lost)
        return self._subscribers[node]

    async def _watch_masters(self) -> None:
        """Leave servers that are masters no longer. They may go on answering, so no error would tell."""
        while True:
            await asyncio.sleep(MASTER_CHECK_INTERVAL_S)
            with suppress(StoreUnavailable):
                await self._topology.refresh()
            for node in self._subscribers.keys() - self._topology.masters:
                self._subscribers.pop(node).task.cancel()
