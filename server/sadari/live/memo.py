"""Slow work, done once however many ask for it, and away from the event loop."""

import asyncio
import os
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Sized
from typing import Generic, TypeVar

from anyio import CapacityLimiter, to_process

from sadari.rules.refusal import ErrorCode, Refusal

MAX_RESULTS = 256
MAX_UNDER_WAY = 64
# Low enough that rooms go first, and high enough to finish on a core that they keep busy.
NICENESS = 10

Result = TypeVar("Result", bound=Sized)
Value = TypeVar("Value")


class Memo(Generic[Result]):
    """Keeps the latest results, while their lengths fit in `capacity`. Failures are not kept."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._results: OrderedDict[Hashable, Result] = OrderedDict()
        self._under_way: dict[Hashable, asyncio.Task[Result]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results or key in self._under_way

    def peek(self, key: Hashable) -> Result | None:
        return self._results.get(key)

    async def get(self, key: Hashable, make: Callable[[], Awaitable[Result]]) -> Result:
        if key in self._results:
            self._results.move_to_end(key)
            return self._results[key]
        if key not in self._under_way:
            if len(self._under_way) >= MAX_UNDER_WAY:
                raise Refusal(ErrorCode.UNAVAILABLE, "The server is busy. Try again.", retry_after_ms=1000)
            self._under_way[key] = asyncio.create_task(self._make(key, make))
        return await asyncio.shield(self._under_way[key])

    async def _make(self, key: Hashable, make: Callable[[], Awaitable[Result]]) -> Result:
        try:
            result = self._results[key] = await make()
        finally:
            del self._under_way[key]
        while len(self._results) > MAX_RESULTS or sum(map(len, self._results.values())) > self._capacity:
            self._results.popitem(last=False)
        return result


class SideProcess:
    """Runs one pure function at a time at low priority. A thread would hold the GIL against every room."""

    def __init__(self) -> None:
        self._turn = CapacityLimiter(1)

    async def run(self, work: Callable[[], Value]) -> Value:
        return await to_process.run_sync(_politely, work, cancellable=True, limiter=self._turn)


def _politely(work: Callable[[], Value]) -> Value:
    if hasattr(os, "nice"):
        os.nice(max(0, NICENESS - os.nice(0)))
    return work()
