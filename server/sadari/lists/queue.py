"""The lists that a server is reading, away from its event loop."""

from contextlib import suppress

from anyio import CapacityLimiter, WouldBlock, move_on_after, to_thread

from sadari.lists.isolation import is_small_text, read_safely
from sadari.lists.limits import refuse
from sadari.lists.reading import Choices, ListReading

MAX_CHILDREN = 2
MAX_WAITING = 32
# With the reading itself, this stays under the minute after which proxies usually give up.
MAX_WAIT_S = 30


class ListReaders:
    """Small pastes and files wait in separate lines, so a slow file never delays a typed name."""

    def __init__(self) -> None:
        self._small = CapacityLimiter(1)
        self._large = CapacityLimiter(MAX_CHILDREN)

    async def read(self, data: bytes, choices: Choices) -> ListReading:
        turn = self._small if is_small_text(data) else self._large
        await _take(turn)
        try:
            return await to_thread.run_sync(read_safely, data, choices)
        finally:
            turn.release()


async def _take(turn: CapacityLimiter) -> None:
    """Refuses a list that would wait behind too many others, or has waited too long."""
    with suppress(WouldBlock):
        turn.acquire_nowait()
        return
    if turn.statistics().tasks_waiting < MAX_WAITING:
        with move_on_after(MAX_WAIT_S):
            await turn.acquire()
            return
    raise refuse("busy")
