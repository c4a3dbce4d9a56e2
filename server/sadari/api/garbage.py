"""When Python's garbage collector runs. A full pass walks every room and socket, and holds up all of them."""

import asyncio
import gc
import sys

YOUNG_OBJECTS = 5_000
FULL_PASS_EVERY_S = 60
FULL_PASS_GROWTH = 1.5
_NEVER = 1 << 30


class Collector:
    """Leaves young objects to Python, and makes the full passes itself: seldom, and only if memory has grown.

    Sockets are freed by their reference counts, and a closed room lets go of all that is large.
    """

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, 10, _NEVER)
        self._blocks = sys.getallocatedblocks()

    async def step(self) -> None:
        await asyncio.sleep(FULL_PASS_EVERY_S)
        if sys.getallocatedblocks() > self._blocks * FULL_PASS_GROWTH:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        self._blocks = min(self._blocks, sys.getallocatedblocks())
