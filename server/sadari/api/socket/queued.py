"""The sending side of a socket on any ASGI server: a bounded queue, and a task that empties it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from starlette.types import Send

from sadari.api.unsent import UnsentBudget
from sadari.hub import metrics
from sadari.hub.audience import LINGER_S, MAX_UNSENT_BYTES
from sadari.protocol.messages import CloseCode


class QueuedOutlet:
    def __init__(self, send: Send, budget: UnsentBudget) -> None:
        self._send = send
        self._budget = budget
        self._queue: asyncio.Queue[bytes | CloseCode] = asyncio.Queue()
        self._unsent_bytes = self._largest = 0
        self.is_closing = False
        self._deadline = asyncio.timeout(None)

    def write(self, payload: bytes) -> None:
        if self._unsent_bytes - self._largest > MAX_UNSENT_BYTES:
            self.close(CloseCode.TOO_SLOW)
        elif not self.is_closing:
            self._largest = max(len(payload), self._largest if self._unsent_bytes else 0)
            self._unsent_bytes += len(payload)
            self._queue.put_nowait(payload)
            self._budget.note(self)

    @classmethod
    def write_all(cls, outlets: Sequence[Self], payload: bytes) -> None:
        for outlet in outlets:
            outlet.write(payload)

    def write_joined(self, own: bytes, shared: bytes) -> None:
        self.write(own + shared)

    @property
    def unsent(self) -> int | None:
        return None if self.is_closing else self._unsent_bytes

    def drop(self) -> None:
        while not self.is_closing and not self._queue.empty():
            self._queue.get_nowait()
        self.close(CloseCode.TOO_SLOW)

    def close(self, code: CloseCode) -> None:
        if not self.is_closing:
            self.is_closing = True
            metrics.CLOSES.labels(code.value).inc()
            self._queue.put_nowait(code)
            self._deadline.reschedule(asyncio.get_running_loop().time() + LINGER_S)

    async def run(self) -> None:
        """Send until the socket closes. Start this before anything else can use the outlet."""
        # A stuck reader blocks `send` for ever, and a send after a disconnect raises one of these.
        with suppress(OSError, RuntimeError):
            try:
                async with self._deadline:
                    await self._drain()
            finally:
                self.is_closing = True
                self._budget.note(self)

    async def _drain(self) -> None:
        while isinstance(item := await self._queue.get(), bytes):
            await self._send({"type": "websocket.send", "text": item.decode()})
            self._unsent_bytes -= len(item)
            self._budget.note(self)
        await self._send({"type": "websocket.close", "code": item.value})
