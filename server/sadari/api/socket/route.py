"""The websocket route. It works under any ASGI server, and under `sadari serve` it takes a faster way."""

import asyncio

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from sadari.api.serving.websocket import EXTENSION, WebSocketProtocol
from sadari.api.socket.connection import Connection
from sadari.api.socket.queued import QueuedOutlet
from sadari.api.worker import worker_of


async def room_socket(scope: Scope, receive: Receive, send: Send, room_id: str) -> None:
    request = HTTPConnection(scope)
    if extension := scope.get("extensions", {}).get(EXTENSION):
        protocol: WebSocketProtocol = extension["protocol"]
        protocol.handler = Connection.open(request, protocol.outlet, room_id)
        return
    # A close before the accept would reach a browser as 1006, without its code.
    await receive()
    await send({"type": "websocket.accept"})
    outlet = QueuedOutlet(send, worker_of(request).unsent)
    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(outlet.run())
        reading = tasks.create_task(_read(request, receive, outlet, room_id))
        sending.add_done_callback(lambda _: reading.cancel())
        reading.add_done_callback(lambda _: outlet.is_closing or sending.cancel())


async def _read(request: HTTPConnection, receive: Receive, outlet: QueuedOutlet, room_id: str) -> None:
    if (connection := Connection.open(request, outlet, room_id)) is None:
        return
    try:
        while (message := await receive())["type"] == "websocket.receive" and not outlet.is_closing:
            text = message.get("text")
            if wait := connection.receive(message["bytes"] if text is None else text.encode()):
                await wait
    finally:
        connection.end()
