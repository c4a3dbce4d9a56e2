"""Keepalive pings for all of a worker's sockets, on one timer."""

import asyncio
from collections import deque
from typing import Protocol

INTERVAL_S = 20
STEPS = 100


class Pinged(Protocol):
    def ping(self) -> None: ...


class Keepalive:
    """A timing wheel. It calls each socket's `ping` once an interval, counted from when it was added."""

    def __init__(self, interval_s: float = INTERVAL_S) -> None:
        self._step_s = interval_s / STEPS
        self._groups: deque[set[Pinged]] = deque(set() for _ in range(STEPS))
        self._is_turning = False

    def add(self, socket: Pinged) -> set[Pinged]:
        """The group that the socket joined. To stop its pings, take it out of that."""
        self._groups[-1].add(socket)
        if not self._is_turning:
            self._is_turning = True
            asyncio.get_running_loop().call_later(self._step_s, self._turn)
        return self._groups[-1]

    def _turn(self) -> None:
        self._is_turning = any(self._groups)
        if self._is_turning:
            asyncio.get_running_loop().call_later(self._step_s, self._turn)
        self._groups.rotate(-1)
        for socket in list(self._groups[-1]):
            socket.ping()
