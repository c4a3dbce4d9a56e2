"""Handshakes and frames that no browser sends. The hub's own protocol must treat them as uvicorn's does."""

import asyncio
import json
import socket
from types import SimpleNamespace

import pytest
from uvicorn.server import ServerState
from websockets.frames import Close, Frame, Opcode
from websockets.protocol import CLIENT, Protocol

from sadari.api.serving.dispatch import Dispatcher
from sadari.api.serving.keepalive import Keepalive
from sadari.api.serving.websocket import WebSocketProtocol
from sadari.api.unsent import UnsentBudget
from sadari.protocol.messages import CloseCode
from tests.support.instrumented import InstrumentedHub
from tests.support.processes import eventually
from tests.support.wire import Room

HEADERS = {
    "Connection": "keep-alive, Upgrade",
    "Upgrade": "WebSocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}
REQUEST = "\r\n".join(["GET / HTTP/1.1", *map(": ".join, HEADERS.items()), "\r\n"]).encode()


def masked(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def text(**message):
    return masked(Opcode.TEXT, json.dumps(message).encode())


def upgrade(room, **headers):
    """The socket, and the head of the response."""
    connection = room.enter_context(socket.create_connection(("127.0.0.1", room.server.port), 20))
    lines = [f"{name}: {value}" for name, value in (HEADERS | headers).items()]
    connection.sendall("\r\n".join([f"GET /ws/{room.id}?a=b HTTP/1.1", "Host: a", *lines, "\r\n"]).encode())
    return connection, connection.recv(4096).decode("latin-1")


def frames_to_the_end(connection):
    reader = Protocol(CLIENT)
    while data := connection.recv(1 << 16):
        reader.receive_data(data)
    return reader.events_received()


def test_the_key_is_answered_as_in_the_standard(room):
    assert "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in upgrade(room)[1]


def test_a_handshake_may_come_in_pieces(room):
    connection = room.enter_context(socket.create_connection(("127.0.0.1", room.server.port), 20))
    connection.sendall(f"GET /ws/{room.id} HTTP/1.1\r\nHost: a\r\n".encode())
    room.state()
    connection.sendall("".join(f"{name}: {value}\r\n" for name, value in HEADERS.items()).encode() + b"\r\n")
    assert connection.recv(4096).startswith(b"HTTP/1.1 101")
    connection.sendall(text(type="hello"))
    assert b'"welcome"' in connection.recv(4096)


@pytest.mark.parametrize("wrong", [{"Sec-WebSocket-Version": "8"}, {"Sec-WebSocket-Key": "short"}])
def test_a_wrong_handshake_is_refused_with_its_cause(room, wrong):
    response = upgrade(room, **wrong)[1]
    assert response.startswith("HTTP/1.1 400") and next(iter(wrong)) in response.partition("\r\n\r\n")[2]


@pytest.mark.parametrize("room", ["hub"], indirect=True)
@pytest.mark.parametrize(
    ("offer", "is_taken"),
    [
        ("permessage-deflate", True),
        ("x-webkit-deflate-frame, permessage-deflate; client_max_window_bits", True),
        ("permessage-deflate; server_max_window_bits=9", False),
        ("permessage-deflate; ;é", False),
    ],
)
def test_compression_is_agreed_only_where_the_shared_frames_suit(room, offer, is_taken):
    response = upgrade(room, **{"Sec-WebSocket-Extensions": offer})[1]
    assert response.startswith("HTTP/1.1 101")
    assert ("server_no_context_takeover" in response) == ("permessage-deflate" in response) == is_taken


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (Frame(Opcode.TEXT, b"{}").serialize(mask=False), 1002),
        (masked(Opcode.CONT), 1002),
        (masked(Opcode.TEXT, fin=False) * 2, 1002),
        (b"\xc1\x80\0\0\0\0", 1002),
        (b"\x83\x80\0\0\0\0", 1002),
        (masked(Opcode.CLOSE, b"\0"), 1002),
        (b"\x81\xff" + (1 << 40).to_bytes(8), 1009),
        (masked(Opcode.CLOSE, Close(3000, "bye").serialize()), 3000),
    ],
    ids=[
        "unmasked",
        "no start",
        "two starts",
        "reserved",
        "opcode",
        "half a code",
        "huge",
        "close",
    ],
)
def test_a_socket_is_closed_with_the_standards_code(room, sent, code):
    connection, _ = upgrade(room)
    connection.sendall(sent)
    assert [Close.parse(frame.data).code for frame in frames_to_the_end(connection)] == [code]


@pytest.mark.parametrize("room", ["hub"], indirect=True)
def test_text_that_is_not_utf_8_closes_the_socket(room):
    connection, _ = upgrade(room)
    connection.sendall(masked(Opcode.TEXT, b"\xff"))
    assert [Close.parse(frame.data).code for frame in frames_to_the_end(connection)] == [1007]


@pytest.mark.parametrize("room", ["hub"], indirect=True)
def test_all_that_comes_in_one_packet_with_a_close_is_handled_in_order(room):
    connection, _ = upgrade(room)
    hello = text(type="hello", token="t" * 22)
    join = text(type="join", id="1", code=room.code, name="Sam")
    connection.sendall(hello + masked(Opcode.PING, b"hi") + join + masked(Opcode.CLOSE))
    connection.shutdown(socket.SHUT_WR)
    frames = frames_to_the_end(connection)
    assert [frame.data for frame in frames if frame.opcode is Opcode.PONG] == [b"hi"]
    assert frames[-1].opcode is Opcode.CLOSE
    assert [player["name"] for player in room.state()["players"]] == ["Sam"]


def test_sockets_that_vanish_at_any_stage_are_not_counted_as_watching(room):
    spectator = room.watch()
    for sent in (b"", b"\x81", text(type="hello"), text(type="hello") + text(type="ping") * 200):
        connection, _ = upgrade(room)
        connection.sendall(sent)
        connection.close()
    room.watch()
    eventually(lambda: spectator.take("presence")["watching"] == 2)
    assert "Traceback" not in room.server.log


def test_a_closed_socket_is_freed_without_the_garbage_collector(tmp_path):
    with InstrumentedHub(tmp_path) as hub, Room(hub) as room:
        assert hub.socket_objects() == 0
        hello, join = (
            text(type="hello", token="t" * 22),
            text(type="join", id="1", code=room.code, name="Sam"),
        )
        for sent in (b"", b"\x81", text(type="ping"), hello + join, hello + masked(Opcode.CONT)):
            connection, _ = upgrade(room)
            connection.sendall(sent)
            room.state()
            assert hub.socket_objects() > 0
            connection.close()
        eventually(lambda: hub.socket_objects() == 0)


async def served(kind=WebSocketProtocol, app=lambda *_: asyncio.sleep(0)):
    """A protocol of that kind in this process, its server's state, and the client's end of its connection."""
    worker = SimpleNamespace(unsent=UnsentBudget(1 << 20), keepalive=Keepalive(interval_s=1000))
    server = ServerState()
    protocol = kind(SimpleNamespace(loaded_app=app), server, {"worker": worker})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, listener.accept()[0])
    return protocol, server, reader, writer


async def shake_hands(reader, writer):
    writer.write(REQUEST)
    await reader.readuntil(b"\r\n\r\n")


async def test_a_connection_that_has_sent_nothing_yet_is_closed_when_the_hub_stops():
    _, server, reader, writer = await served(Dispatcher)
    [connection] = server.connections
    connection.shutdown()
    assert await reader.read() == b""
    assert not server.connections
    writer.close()


async def test_a_connection_is_listed_once_after_it_is_handed_on():
    _, server, reader, writer = await served(Dispatcher)
    await shake_hands(reader, writer)
    assert [type(each) for each in server.connections] == [WebSocketProtocol]
    writer.close()


async def test_a_socket_that_is_being_closed_waits_after_each_message():
    """No session paces it, and 300 compressed bytes can be a message of the largest size."""
    protocol, server, reader, writer = await served()
    await shake_hands(reader, writer)
    await asyncio.gather(*server.tasks)
    protocol.outlet.close(CloseCode.SERVER_FULL)
    protocol.data_received(text(type="hello") * 2 + masked(Opcode.CLOSE))
    assert server.tasks
    assert await reader.read() == b"\x88\x02" + CloseCode.SERVER_FULL.to_bytes(2)
    writer.close()


async def test_a_socket_that_fails_after_its_client_has_gone_still_ends_its_handler():
    ended = asyncio.Event()

    async def app(scope, receive, send):
        protocol.handler = SimpleNamespace(end=ended.set)
        writer.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        raise RuntimeError

    protocol, _, _, writer = await served(app=app)
    writer.write(REQUEST)
    await asyncio.wait_for(ended.wait(), 5)
    writer.close()


async def test_a_client_that_answers_pings_stays_and_a_silent_one_is_closed():
    protocol, _, reader, writer = await served()
    await shake_hands(reader, writer)
    for _ in range(3):
        protocol.ping()
        assert await reader.readexactly(2) == b"\x89\0"
        writer.write(masked(Opcode.PONG) + masked(Opcode.PING))
        assert await reader.readexactly(2) == b"\x8a\0"
    protocol.ping()
    protocol.ping()
    assert (await reader.read()).startswith(b"\x89\0\x88\x18" + (1011).to_bytes(2))
    writer.close()
