"""The event loop for Windows: asyncio's own, mended so that one connection cannot stop the hub.

asyncio closes the listening socket for good when a client resets its connection before it is accepted
(https://github.com/python/cpython/issues/93821), as a phone that leaves the network may.
"""

import asyncio
import socket
import sys
from typing import Any

# The value for uvicorn's `loop` setting.
LOOP = f"{__name__}:new_event_loop" if sys.platform == "win32" else "auto"

if sys.platform == "win32":
    from asyncio.windows_events import IocpProactor

    RETRY_AFTER_S = 0.1
    # Errors for a lost peer that Python makes no ConnectionError of: ERROR_UNEXP_NET_ERR,
    # ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT and WSAENOTCONN.
    _CLIENT_GONE = {59, 64, 121, 10057}

    class _Proactor(IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_next(listener))

        async def _accept_next(self, listener: socket.socket) -> tuple[socket.socket, Any]:
            while True:
                try:
                    connection, address = await super().accept(listener)
                    # asyncio leaves Nagle's algorithm on for these sockets, which would hold moves back.
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    return connection, address
                except OSError as error:
                    if listener.fileno() == -1:
                        raise
                    if not _is_client_gone(error):
                        # The system may be short of sockets for a while.
                        await asyncio.sleep(RETRY_AFTER_S)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_log_unless_client_gone)
        return loop

    def _log_unless_client_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not _is_client_gone(context.get("exception")):
            loop.default_exception_handler(context)

    def _is_client_gone(error: object) -> bool:
        if isinstance(error, ConnectionResetError | ConnectionAbortedError):
            return True
        return isinstance(error, OSError) and error.winerror in _CLIENT_GONE
