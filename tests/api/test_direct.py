import asyncio
import socket

import pytest
from websockets.protocol import CLIENT, Protocol

from sadari.api.serving.direct import DirectOutlet
from sadari.api.serving.keepalive import Keepalive
from sadari.api.unsent import UnsentBudget


@pytest.mark.parametrize("loop_name", ["asyncio", "uvloop"])
def test_frames_keep_their_order_when_the_socket_takes_only_part_of_one(loop_name):
    payloads = [bytes([ord("a") + index]) * size for index, size in enumerate([125, 70_000, 126, 65_535, 1])]

    async def exchange(ours, theirs):
        loop, client, frames = asyncio.get_running_loop(), Protocol(CLIENT), []
        transport, _ = await loop.create_connection(asyncio.Protocol, sock=ours)
        outlet = DirectOutlet(transport, compresses=False, budget=UnsentBudget(1 << 20))
        outlet.write(payloads[0])
        outlet.write(payloads[1])
        assert 0 < transport.get_write_buffer_size() < len(payloads[1])
        # The socket has room again while the transport still holds the rest of that frame.
        client.receive_data(theirs.recv(1 << 20))
        for payload in payloads[2:]:
            outlet.write(payload)
        while len(frames) < len(payloads):
            client.receive_data(await loop.sock_recv(theirs, 1 << 20))
            assert client.parser_exc is None
            frames += client.events_received()
        outlet.write(b"caught up")
        assert theirs.recv(100) == b"\x81\x09caught up"
        transport.close()
        return [frame.data for frame in frames]

    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    theirs.setblocking(False)
    with theirs, asyncio.Runner(loop_factory=pytest.importorskip(loop_name).new_event_loop) as runner:
        assert runner.run(exchange(ours, theirs)) == payloads


async def test_an_outlet_writes_behind_what_its_transport_already_held():
    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, sock=ours)
    transport.write(reply := b"a" * 100_000)
    first = theirs.recv(1 << 20)
    DirectOutlet(transport, compresses=False, budget=UnsentBudget(1 << 20)).send(b"last")
    transport.close()
    reader, writer = await asyncio.open_connection(sock=theirs)
    assert (first + await reader.read()).index(b"last") == len(reply)
    writer.close()


async def test_a_released_outlet_writes_nothing_to_the_socket_that_got_its_descriptor():
    ours, theirs = socket.socketpair()
    with theirs:
        transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, sock=ours)
        outlet = DirectOutlet(transport, compresses=False, budget=UnsentBudget(1 << 20))
        outlet.release()
        outlet.write(b"late")
        outlet.drop()
        ours.send(b"another's")
        assert (theirs.recv(100), outlet.unsent) == (b"another's", None)
        transport.close()


async def test_each_socket_is_pinged_once_a_turn_until_it_leaves():
    class Socket:
        def ping(self):
            pings.put_nowait(self)

    pings, keepalive, staying, leaving = asyncio.Queue(), Keepalive(interval_s=0.001), Socket(), Socket()
    keepalive.add(staying)
    group = keepalive.add(leaving)
    assert {await pings.get(), await pings.get()} == {staying, leaving}
    group.discard(leaving)
    assert [await pings.get() for _ in range(3)] == [staying] * 3
