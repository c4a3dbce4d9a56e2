"""The websocket protocol of `sadari serve`, which uvicorn takes through its `ws` option.

The app is called once for a socket, with the ASGI extension `EXTENSION`. It attaches a `Handler` and returns,
so an idle socket has no task, parser or timer of its own.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, Protocol, cast
from urllib.parse import unquote

import structlog
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.frames import Close, CloseCode, Frame, Opcode

from sadari.api.serving.direct import DirectOutlet
from sadari.api.serving.frames import FrameReader
from sadari.api.serving.handshake import BadHandshake, Handshake
from sadari.api.worker import Worker

EXTENSION = "sadari.socket"
# One read can hold 40,000 tiny frames, so after this many the others get a turn.
FRAMES_BETWEEN_PAUSES, PAUSE_S = 64, 0.002

_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_FAILURE_CODES: dict[type[Exception], CloseCode] = {
    ProtocolError: CloseCode.PROTOCOL_ERROR,
    UnicodeDecodeError: CloseCode.INVALID_DATA,
    PayloadTooBig: CloseCode.MESSAGE_TOO_BIG,
}

log = structlog.get_logger()


class Handler(Protocol):
    """What takes a socket's messages. It gets no call while what it last returned is being awaited."""

    def receive(self, data: bytes) -> Awaitable[None] | None: ...

    def end(self) -> None: ...


class WebSocketProtocol(asyncio.Protocol):
    """The receiving side of one socket. It stops reading while bytes wait for a busy handler."""

    __slots__ = (
        "_config",
        "_has_failed",
        "_is_busy",
        "_is_silent",
        "_pinged",
        "_reader",
        "_server",
        "_state",
        "_transport",
        "handler",
        "outlet",
    )
    outlet: DirectOutlet

    def __init__(self, config: Config, server_state: ServerState, app_state: dict[str, Any]) -> None:
        self.handler: Handler | None = None
        self._config, self._server, self._state = config, server_state, app_state
        self._reader: FrameReader | None = None
        # The socket is in a keepalive group from its handshake on.
        self._pinged: set[Any] | None = None
        self._has_failed = self._is_busy = self._is_silent = False

    # The transport calls these three.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._server.connections.add(self)  # type: ignore[arg-type]

    def data_received(self, data: bytes) -> None:
        self._is_silent = False
        if self._has_failed:
            return
        if self._pinged is None:
            self._open(data)
            return
        self._reader = self._reader or FrameReader(self.outlet.compresses)
        self._reader.feed(data)
        self._read()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        if self._pinged is not None:
            self._pinged.discard(self)
            self.outlet.release()
            self._reader = None
            self._end_if_lost()

    # uvicorn calls these two as it stops.

    def retire(self, within: float) -> None:
        """A socket stays until `shutdown`."""

    def shutdown(self) -> None:
        if self._pinged is not None:
            self.outlet.send_close(Close(CloseCode.SERVICE_RESTART, "").serialize())
        self._transport.close()

    def ping(self) -> None:
        """Ping the client, or give it up if nothing has come since the last ping."""
        if self._is_silent:
            self.outlet.send_close(Close(CloseCode.INTERNAL_ERROR, "keepalive ping timeout").serialize())
            self.outlet.abort()
        self._is_silent = True
        self.outlet.send(_PING)

    def _open(self, request: bytes) -> None:
        try:
            handshake = Handshake.accept(request)
        except BadHandshake as error:
            self._transport.write(error.response)
            self._transport.close()
            return
        worker: Worker = self._state["worker"]
        self.outlet = DirectOutlet(self._transport, handshake.compresses, worker.unsent)
        self.outlet.send(handshake.response)
        self._pinged = worker.keepalive.add(self)
        scope = {
            "type": "websocket",
            "path": unquote(handshake.target.partition(b"?")[0].decode("latin-1")),
            "headers": handshake.headers,
            "client": (self._transport.get_extra_info("peername") or ("", 0))[:2],
            "state": self._state,
            "extensions": {EXTENSION: {"protocol": self}},
        }
        self._wait_for(self._config.loaded_app(scope, None, None))

    def _read(self) -> None:
        """Handle the frames that are here, until one makes the socket wait."""
        frames = 0
        try:
            while self._reader and not self._is_busy and (frame := self._reader.read()):
                frames += 1
                if wait := self._handle(frame):
                    self._wait_for(wait)
                elif frames == FRAMES_BETWEEN_PAUSES:
                    self._wait_for(asyncio.sleep(PAUSE_S))
        except Exception as error:
            self._fail(error)
        if self._reader and self._reader.is_empty:
            self._reader = None
        if self._reader and self._is_busy:
            self._transport.pause_reading()

    def _handle(self, frame: Frame) -> Awaitable[None] | None:
        data = bytes(frame.data)
        if frame.opcode is Opcode.PING:
            self.outlet.send(Frame(Opcode.PONG, data).serialize(mask=False))
        elif frame.opcode is Opcode.CLOSE:
            Close.parse(data)
            self.outlet.send_close(data)
            self._transport.close()
            self._reader = None
        elif frame.fin and frame.opcode is not Opcode.PONG:
            if not self.handler or self.outlet.is_closed:
                # No session paces this socket, and a short frame can be a large message to inflate.
                return asyncio.sleep(PAUSE_S)
            if frame.opcode is Opcode.TEXT:
                data.decode()  # Text that is not UTF-8 fails the connection.
            return self.handler.receive(data)
        return None

    def _wait_for(self, wait: Awaitable[None]) -> None:
        self._is_busy = True
        self._server.tasks.add(asyncio.create_task(self._continue_after(wait)))

    async def _continue_after(self, wait: Awaitable[None]) -> None:
        try:
            await wait
        except Exception as error:
            self._fail(error)
        finally:
            self._server.tasks.discard(asyncio.current_task())
        self._is_busy = False
        self._read()
        if not self._is_busy and not self._transport.is_closing():
            self._transport.resume_reading()
        self._end_if_lost()

    def _fail(self, error: Exception) -> None:
        """Close the socket. What still comes is read and ignored, or a reset could overtake the code."""
        if (code := _FAILURE_CODES.get(type(error))) is None:
            log.exception("socket_failed")
        self._has_failed, self._reader = True, None
        self.outlet.send_close(Close(code or CloseCode.INTERNAL_ERROR, "").serialize())
        if not self._transport.is_closing():
            # On asyncio's own loops this raises if the client has reset the connection.
            with suppress(OSError):
                self._transport.write_eof()

    def _end_if_lost(self) -> None:
        if self.handler and not self._is_busy and self.outlet.unsent is None:
            handler, self.handler = self.handler, None
            handler.end()
