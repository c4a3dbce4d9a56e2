"""uvicorn's HTTP protocol, with the limits that a hub needs when no proxy stands in front of it."""

import asyncio
from http import HTTPStatus

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sadari.api.unsent import abort
from sadari.protocol.http import ErrorReply, Problem
from sadari.rules.refusal import ErrorCode

MAX_TARGET_BYTES = 16 * 1024
MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 16
HEAD_TIMEOUT_S = 10
# A read is parsed in slices, so that a limit stops it early.
SLICE_BYTES = 8 * 1024


class LimitedHttpProtocol(HttpToolsProtocol):
    """Bounds a request's address and headers, the wait for them, and the replies that wait to be sent."""

    url = b""
    _head_bytes = 0
    _head_timer: asyncio.TimerHandle | None = None
    _is_upgraded = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_awaiting_head()
        super().connection_lost(exc)
        self.app_state["worker"].unsent.note(self)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), SLICE_BYTES):
            if self.transport.is_closing() or self._is_upgraded:
                return
            piece = data[start : start + SLICE_BYTES]
            # All but the body counts, so that endless trailers and chunk extensions are caught too.
            self._head_bytes += len(piece)
            super().data_received(piece)
            if len(self.url) > MAX_TARGET_BYTES:
                self._refuse(
                    HTTPStatus.REQUEST_URI_TOO_LONG, f"An address holds at most {MAX_TARGET_BYTES:,} bytes."
                )
            elif self._head_bytes > MAX_HEAD_BYTES:
                message = f"Headers hold at most {MAX_HEAD_BYTES:,} bytes."
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, message)
            elif len(self.pipeline) > MAX_PIPELINED:
                self.drop()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_head()

    def on_headers_complete(self) -> None:
        if len(self.url) > MAX_TARGET_BYTES:
            return
        self._stop_awaiting_head()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes -= len(body)
        if len(self.url) <= MAX_TARGET_BYTES:
            super().on_body(body)

    def on_message_complete(self) -> None:
        if len(self.url) <= MAX_TARGET_BYTES:
            self._head_bytes = 0
            super().on_message_complete()

    def on_response_complete(self) -> None:
        is_idle = not self.pipeline and not self.transport.is_closing()
        super().on_response_complete()
        self.app_state["worker"].unsent.note(self)
        if is_idle:
            self._await_head()

    def handle_websocket_upgrade(self) -> None:
        if len(self.url) <= MAX_TARGET_BYTES:
            self._is_upgraded = True
            super().handle_websocket_upgrade()

    @property
    def unsent(self) -> int | None:
        return None if self.parser is None else self.transport.get_write_buffer_size()

    def drop(self) -> None:
        abort(self.transport)

    def _await_head(self) -> None:
        if self._head_timer is None:
            message = f"The request did not arrive within {HEAD_TIMEOUT_S} s."
            self._head_timer = self.loop.call_later(
                HEAD_TIMEOUT_S, self._refuse, HTTPStatus.REQUEST_TIMEOUT, message
            )

    def _stop_awaiting_head(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
        self._head_timer = None

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        if self.transport.is_closing():
            return
        # While another request is being answered, a reply here would land inside that one's.
        if self.cycle is None or self.cycle.response_complete:
            body = msgspec.json.encode(ErrorReply(error=Problem(code=ErrorCode.BAD_MESSAGE, message=message)))
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
            self.transport.write(
                f"{head}content-length: {len(body)}\r\nconnection: close\r\n\r\n".encode() + body
            )
        self.transport.close()
