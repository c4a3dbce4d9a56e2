"""python-socketio with its Redis manager, on the same uvicorn, uvloop and httptools as Sadari."""

import sys
import time

import socketio
import uvicorn

port, redis_url = sys.argv[1:3]
server = socketio.AsyncServer(
    async_mode="asgi",
    client_manager=socketio.AsyncRedisManager(redis_url),
    transports=["websocket"],
    async_handlers=False,
    always_connect=True,
    ping_interval=600,
)
seq = 1


@server.event
async def connect(sid, _environ, _hello):
    await server.enter_room(sid, "room")
    await server.emit("m", [{"type": "welcome", "seq": seq, "at": 0}], to=sid, ignore_queue=True)


@server.on("m")
async def relay(sid, command):
    global seq
    seq += 1
    ack = {"type": "ack", "id": command.pop("id"), "seq": seq}
    event = {"type": command.pop("type"), "seq": seq, "at": time.time_ns() // 1_000_000, **command}
    await server.emit("m", [event], to="room")
    await server.emit("m", [ack], to=sid, ignore_queue=True)


uvicorn.run(
    socketio.ASGIApp(server),
    port=int(port),
    ws="websockets-sansio",
    ws_per_message_deflate=False,
    log_level="warning",
)
