"""Background tasks. An error in one is logged, and stops nothing else."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager

import structlog

from sadari.store.interface import StoreUnavailable

RESTART_PAUSE_S = 0.1

log = structlog.get_logger()


class Tasks:
    """The tasks of one worker, which end with it."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[object, object, object]) -> None:
        """Run once. It is for work that a timer repeats, so an absent store is no error."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._on_done)

    def repeat(self, step: Callable[[], Awaitable[None]]) -> None:
        """Run `step`, which must sleep by itself, again and again, whatever it raises."""

        async def loop() -> None:
            while True:
                with logging_errors(step.__qualname__):
                    await step()
                    continue
                await asyncio.sleep(RESTART_PAUSE_S)

        self.spawn(loop())

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _on_done(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            with logging_errors(getattr(task.get_coro(), "__qualname__", "")):
                task.result()


@contextmanager
def logging_errors(task: str) -> Iterator[None]:
    try:
        yield
    except StoreUnavailable:
        pass
    except Exception:
        log.exception("task_failed", task=task)
