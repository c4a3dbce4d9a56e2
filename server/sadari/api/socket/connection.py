"""A socket's life, whatever server carries it: admission, `hello`, its session, and its end."""

import asyncio
from collections.abc import Awaitable
from typing import Self

import msgspec
from starlette.requests import HTTPConnection

from sadari.api.admission import address_of
from sadari.api.socket.session import Session, error_for
from sadari.api.worker import Worker, worker_of
from sadari.hub.audience import Outlet
from sadari.hub.replay import as_array
from sadari.protocol.decoding import read_message
from sadari.protocol.messages import CloseCode, Hello
from sadari.room.state import Actor, hash_secret
from sadari.rules.refusal import ErrorCode, Refusal
from sadari.store.interface import StoreUnavailable

_CLOSE_CODES = {
    ErrorCode.NOT_FOUND: CloseCode.NO_SUCH_ROOM,
    ErrorCode.BAD_MESSAGE: CloseCode.BAD_HELLO,
    ErrorCode.FORBIDDEN: CloseCode.WRONG_HOST_KEY,
}


class Connection:
    """An admitted socket. It counts against the limits on sockets until `end` is called."""

    __slots__ = ("_address", "_hello_timer", "_outlet", "_room_id", "_session", "_worker")

    def __init__(self, worker: Worker, address: str, outlet: Outlet, room_id: str) -> None:
        self._worker = worker
        self._address = address
        self._outlet = outlet
        self._room_id = room_id
        self._session: Session | None = None
        self._hello_timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            worker.admission.limits.hello_timeout_s, outlet.close, CloseCode.HELLO_LATE
        )
        worker.admission.count_sockets(address, 1)

    @classmethod
    def open(cls, request: HTTPConnection, outlet: Outlet, room_id: str) -> Self | None:
        """Admit a socket, or close it and return None."""
        worker, address = worker_of(request), address_of(request)
        if not worker.admission.allows_origin(request):
            outlet.close(CloseCode.FOREIGN_ORIGIN)
        elif not worker.admission.has_room_for(address):
            outlet.close(CloseCode.SERVER_FULL)
        else:
            return cls(worker, address, outlet, room_id)
        return None

    def receive(self, data: bytes) -> Awaitable[None] | None:
        """Take a message. What this returns must be awaited before the next one, and before `end`."""
        if self._session:
            return self._session.handle(data)
        self._stop_timer()
        return self._greet(data)

    def end(self) -> None:
        self._stop_timer()
        self._worker.admission.count_sockets(self._address, -1)
        if self._session:
            self._session.end()

    async def _greet(self, data: bytes) -> None:
        try:
            hello = _read_hello(data)
            room = self._worker.hub.room(self._room_id)
            viewer = await room.admit(self._outlet, _actor_of(hello), hello.after)
        except StoreUnavailable:
            self._outlet.close(CloseCode.UNAVAILABLE)
        except Refusal as refusal:
            if refusal.code is ErrorCode.BAD_MESSAGE:
                self._outlet.write(as_array([msgspec.json.encode(error_for(None, refusal))]))
            self._outlet.close(_CLOSE_CODES.get(refusal.code, CloseCode.UNAVAILABLE))
        else:
            self._session = Session(self._worker.admission, self._address, room, viewer)

    def _stop_timer(self) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
        self._hello_timer = None


def _read_hello(data: bytes) -> Hello:
    if isinstance(hello := read_message(data), Hello):
        return hello
    raise Refusal(ErrorCode.BAD_MESSAGE, "The first message must be `hello`.")


def _actor_of(hello: Hello) -> Actor:
    return Actor(hello.token and hash_secret(hello.token), hello.host_key and hash_secret(hello.host_key))
