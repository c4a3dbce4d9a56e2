"""The sending side of a socket under `sadari serve`: shared frames, written straight to the socket."""

import asyncio
import os
from collections.abc import Sequence
from typing import Self

from websockets.frames import Close, Frame, Opcode

from sadari.api.serving.frames import joined_frame, text_frame
from sadari.api.unsent import UnsentBudget, abort
from sadari.hub import metrics
from sadari.hub.audience import LINGER_S, MAX_UNSENT_BYTES
from sadari.protocol.messages import CloseCode

_NO_DESCRIPTOR = -1


class DirectOutlet:
    """An `Outlet`. The transport queues even a frame that can go at once, so it gets only what must wait."""

    __slots__ = ("_budget", "_descriptor", "_largest", "_transport", "compresses", "is_closed")

    def __init__(self, transport: asyncio.Transport, compresses: bool, budget: UnsentBudget) -> None:
        self.compresses = compresses
        self.is_closed = False
        self._transport: asyncio.Transport | None = transport
        self._budget = budget
        self._largest = 0
        self._descriptor = _descriptor_of(transport)

    def write(self, payload: bytes) -> None:
        self.send(text_frame(payload, self.compresses))

    @classmethod
    def write_all(cls, outlets: Sequence[Self], payload: bytes) -> None:
        """This is `write` with no call of Python's for each socket, which would cost a tenth of the whole."""
        frames = text_frame(payload, False), text_frame(payload, True)
        for outlet in outlets:
            frame = frames[outlet.compresses]
            try:
                sent = os.write(outlet._descriptor, frame)
            except OSError:
                sent = 0
            if sent < len(frame):
                outlet._send_rest(frame, sent)

    def write_joined(self, own: bytes, shared: bytes) -> None:
        self.send(joined_frame(own, shared, self.compresses))

    def send(self, data: bytes) -> None:
        """Send bytes as they are."""
        if self._descriptor == _NO_DESCRIPTOR and not self._has_caught_up():
            self._queue(data)
            return
        try:
            sent = os.write(self._descriptor, data)
        except OSError:
            sent = 0
        if sent < len(data):
            self._queue(data[sent:])

    @property
    def unsent(self) -> int | None:
        return self._transport.get_write_buffer_size() if self._transport else None

    def close(self, code: CloseCode) -> None:
        if not self.is_closed:
            metrics.CLOSES.labels(code.value).inc()
            self.send_close(Close(code, "").serialize())

    def send_close(self, payload: bytes) -> None:
        """Send the last frame, and give the client a short time to end the connection."""
        if self._transport and not self.is_closed:
            self.is_closed, self._descriptor = True, _NO_DESCRIPTOR
            if not self._transport.is_closing():
                self._transport.write(Frame(Opcode.CLOSE, payload).serialize(mask=False))
            asyncio.get_running_loop().call_later(LINGER_S, self.abort)

    def drop(self) -> None:
        self.close(CloseCode.TOO_SLOW)
        self.abort()

    def abort(self) -> None:
        if self._transport:
            abort(self._transport)

    def release(self) -> None:
        """Call this when the connection is lost, since its descriptor will be another's."""
        self.is_closed, self._descriptor, self._transport = True, _NO_DESCRIPTOR, None
        self._budget.note(self)

    def _send_rest(self, frame: bytes, sent: int) -> None:
        if sent:
            self._queue(frame[sent:])
        else:
            self.send(frame)

    def _has_caught_up(self) -> bool:
        if self._transport and not self.is_closed:
            self._descriptor = _descriptor_of(self._transport)
        return self._descriptor != _NO_DESCRIPTOR

    def _queue(self, data: bytes) -> None:
        self._descriptor = _NO_DESCRIPTOR
        if self.is_closed or not self._transport or self._transport.is_closing():
            return
        unsent = self._transport.get_write_buffer_size()
        if unsent - self._largest > MAX_UNSENT_BYTES:
            self.close(CloseCode.TOO_SLOW)
            return
        self._largest = max(len(data), self._largest if unsent else 0)
        if not unsent:
            # The budget drops those who have been behind for longest, and this reader had caught up.
            self._budget.note(self)
        self._transport.write(data)
        self._budget.note(self)


def _descriptor_of(transport: asyncio.Transport) -> int:
    """There is none on Windows, where a socket is no file, or while the transport has bytes to send first."""
    if os.name != "posix" or transport.is_closing() or transport.get_write_buffer_size():
        return _NO_DESCRIPTOR
    descriptor: int = transport.get_extra_info("socket").fileno()
    return descriptor
