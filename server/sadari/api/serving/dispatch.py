"""Hands a new connection to the websocket protocol or the HTTP one, by its first bytes.

uvicorn's HTTP protocol hands websockets on too, but that takes a third of what an arrival costs.
"""

import asyncio
from typing import Any, cast

from uvicorn import Config
from uvicorn.server import ServerState

from sadari.api.serving.http import LimitedHttpProtocol
from sadari.api.serving.websocket import WebSocketProtocol

MAX_HANDSHAKE_BYTES = 8 * 1024
# A connection that stays silent for this long is left to the HTTP protocol and its time limit.
SILENCE_S = 0.5


class Dispatcher(asyncio.Protocol):
    __slots__ = ("_arguments", "_connections", "_timer", "_transport")

    def __init__(
        self, config: Config, server_state: ServerState, app_state: dict[str, Any], **_: object
    ) -> None:
        self._arguments = config, server_state, app_state
        self._connections: set[Any] = server_state.connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        self._timer = asyncio.get_running_loop().call_later(SILENCE_S, self._hand_to, LimitedHttpProtocol)

    def data_received(self, data: bytes) -> None:
        protocol = self._hand_to(WebSocketProtocol if _is_whole_handshake(data) else LimitedHttpProtocol)
        protocol.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._connections.discard(self)

    def retire(self, within: float) -> None:
        """uvicorn calls this, and then `shutdown`, as it stops."""

    def shutdown(self) -> None:
        self._transport.close()

    def _hand_to(self, kind: type[WebSocketProtocol | LimitedHttpProtocol]) -> asyncio.Protocol:
        self._timer.cancel()
        self._connections.discard(self)
        protocol = kind(*self._arguments)
        self._transport.set_protocol(protocol)
        protocol.connection_made(self._transport)
        return protocol


def _is_whole_handshake(data: bytes) -> bool:
    is_one_head = len(data) <= MAX_HANDSHAKE_BYTES and data.find(b"\r\n\r\n") == len(data) - 4
    return is_one_head and b"\r\nupgrade: websocket\r\n" in data.lower()
