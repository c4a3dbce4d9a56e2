"""Finds the master that holds a key, and finds it again after a failover or a slot's move."""

import asyncio
from bisect import bisect_right
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import NamedTuple

from redis.crc import key_slot

from sadari.store.common import DEADLINE_S
from sadari.store.interface import StoreUnavailable
from sadari.store.redis.connection import FAILURES
from sadari.store.redis.node import Node, unavailable
from sadari.store.redis.url import Address, Login, RedisUrl

# Short enough to ask another server within the same operation.
ASKING_TIME_S = DEADLINE_S / 3

# The first slot of each range, and its master.
Ranges = list[tuple[int, Address]]


class PubSub(NamedTuple):
    """The commands of one kind of pub/sub."""

    publish: str
    subscribe: str
    unsubscribe: str


class Topology:
    """The map from keys to masters for a single server. Subclasses ask Sentinels or a cluster for theirs."""

    # Some hosted services lack the sharded kind, and only a cluster gains by it.
    pubsub = PubSub("PUBLISH", "SUBSCRIBE", "UNSUBSCRIBE")

    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._nodes: dict[Address, Node] = {}
        self._ranges: Ranges = [(0, url.addresses[0])]
        self._refreshing = asyncio.Lock()
        self.is_stale = False

    def __str__(self) -> str:
        return f"Redis at {self._url.addresses[0]}"

    @property
    def masters(self) -> list[Node]:
        return [self.node(address) for address in dict.fromkeys(address for _, address in self._ranges)]

    def node(self, address: Address, login: Login | None = None) -> Node:
        if address not in self._nodes:
            self._nodes[address] = Node(address, login or self._url.login)
        return self._nodes[address]

    def master_for(self, key: str) -> Node:
        if len(self._ranges) == 1:
            return self.node(self._ranges[0][1])
        index = bisect_right(self._ranges, key_slot(key.encode()), key=lambda slots: slots[0]) - 1
        return self.node(self._ranges[index][1])

    def mark_stale(self) -> None:
        self.is_stale = True

    async def refresh_if_stale(self) -> None:
        """Refresh the map if it was marked stale. Callers who come meanwhile share the answer."""
        if not self.is_stale:
            return
        async with self._refreshing:
            try:
                if self.is_stale:
                    await self.refresh()
            except StoreUnavailable:
                pass  # With nobody to ask, the last answer is the best one.
            finally:
                self.is_stale = False

    async def refresh(self) -> None:
        self._ranges = await self._discover()

    async def close(self) -> None:
        for node in list(self._nodes.values()):
            node.disconnect()

    async def _discover(self) -> Ranges:
        return self._ranges


class SentinelTopology(Topology):
    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url)
        self._sentinels = list(url.addresses)

    def __str__(self) -> str:
        return f"Redis '{self._url.service}' under Sentinel at {', '.join(map(str, self._url.addresses))}"

    async def _discover(self) -> Ranges:
        return await _first_answer(self._sentinels, self._ask)

    async def _ask(self, sentinel: Address) -> Ranges:
        node = self.node(sentinel, self._url.sentinel_login)
        question = ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.service)
        [master] = await node.send([question], monotonic() + ASKING_TIME_S)
        if not master:
            raise StoreUnavailable(f"The Sentinel at {sentinel} knows no master '{self._url.service}'.")
        return [(0, Address(master[0].decode(), int(master[1])))]


class ClusterTopology(Topology):
    pubsub = PubSub("SPUBLISH", "SSUBSCRIBE", "SUNSUBSCRIBE")

    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url)
        self._members = list(url.addresses)

    def __str__(self) -> str:
        return f"Redis Cluster at {', '.join(map(str, self._url.addresses))}"

    async def _discover(self) -> Ranges:
        return await _first_answer(self._members, self._ask)

    async def _ask(self, member: Address) -> Ranges:
        [slots] = await self.node(member).send([("CLUSTER", "SLOTS")], monotonic() + ASKING_TIME_S)
        if not slots:
            raise StoreUnavailable(f"The Redis Cluster at {member} has no slots assigned.")
        ranges = []
        for first, _, *servers in slots:
            # A node that does not know its own address leaves the host out.
            addresses = [Address(host.decode() if host else member.host, port) for host, port, *_ in servers]
            self._members += [address for address in addresses if address not in self._members]
            ranges.append((first, addresses[0]))
        return sorted(ranges)


async def _first_answer(servers: list[Address], ask: Callable[[Address], Awaitable[Ranges]]) -> Ranges:
    """The first server's answer. One that fails goes to the back, so the next search tries it last."""
    for server in list(servers):
        try:
            return await ask(server)
        except StoreUnavailable as refusal:
            failure = refusal
        except FAILURES as error:
            failure = unavailable(server, error)
        servers.remove(server)
        servers.append(server)
    raise failure
