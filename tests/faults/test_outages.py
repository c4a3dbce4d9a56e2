"""What people see while the store is away, full or read-only."""

import asyncio
import resource
import sys
from asyncio import to_thread
from contextlib import asynccontextmanager
from random import Random

import httpx
import pytest

from tests.faults.run import durable_redis
from tests.faults.visitor import Visitor
from tests.store.deployments import ask
from tests.store.logs import until
from tests.support.processes import HubServer, free_port


@asynccontextmanager
async def hosting(hub):
    """A connected host in a new room, and an HTTP client."""
    async with httpx.AsyncClient(base_url=hub.url, trust_env=False, timeout=20) as http:
        keys = (await http.post("/api/rooms", json={})).json()
        host = Visitor("host", keys, [hub], Random(1), host_key=keys["host_key"])
        connection = asyncio.create_task(host.stay_connected())
        try:
            await host.do("add_players", names="pobi, honux")
            yield host, http
        finally:
            connection.cancel()


async def refused_for_now(host, kind, **fields):
    """A command that has got `unavailable`, and that the host goes on sending."""
    command = asyncio.create_task(host.do(kind, **fields))
    await until(lambda: host.tally["unavailable"])
    assert not command.done()
    return command


async def names(host, http):
    reply = await http.get(f"/api/rooms/{host.keys['room']}")
    return [player["name"] for player in reply.json()["state"]["players"]]


async def refusal_of_a_new_room(http):
    reply = await http.post("/api/rooms", json={})
    assert (reply.status_code, reply.json()["error"]["code"]) == (503, "unavailable")
    return reply.json()["error"]["message"]


def kept_its_socket(host):
    return not any(name.startswith("closed") for name in host.tally)


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with durable_redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def worker(tmp_path_factory, redis):
    with HubServer(tmp_path_factory.mktemp("worker"), "--redis", redis.url) as server:
        yield server


async def test_while_redis_is_away_sockets_wait_and_all_recovers_unaided(redis, worker):
    async with hosting(worker) as (host, http):
        redis.kill()
        await until(lambda: host.tally["away"])
        command = await refused_for_now(host, "add_players", names="crong")
        assert (await http.get("/readyz")).status_code == 503
        assert (await http.get("/healthz")).status_code == 200
        assert (await http.get(f"/api/rooms/{host.keys['room']}")).status_code == 503
        await refusal_of_a_new_room(http)

        await to_thread(redis.start)
        assert (await command)["type"] == "ack"
        await until(lambda: host.tally["available"])
        assert (await http.get("/readyz")).status_code == 200
        assert await names(host, http) == ["pobi", "honux", "crong"]
        assert kept_its_socket(host)


@pytest.mark.parametrize(
    ("breaking", "mending", "cause"),
    [
        (("CONFIG", "SET", "maxmemory", 1), ("CONFIG", "SET", "maxmemory", 0), "full"),
        (("REPLICAOF", "127.0.0.1", free_port()), ("REPLICAOF", "NO", "ONE"), "read-only"),
    ],
    ids=["full", "read-only"],
)
async def test_a_redis_that_takes_no_writes_is_still_read(redis, worker, breaking, mending, cause):
    async with hosting(worker) as (host, http):
        ask(redis, *breaking)
        try:
            command = await refused_for_now(host, "add_players", names="crong")
            assert cause in await refusal_of_a_new_room(http)
            assert await names(host, http) == ["pobi", "honux"]
        finally:
            ask(redis, *mending)
        assert (await command)["type"] == "ack"
        assert await names(host, http) == ["pobi", "honux", "crong"]
        assert kept_its_socket(host)


async def test_a_room_can_be_deleted_from_a_full_redis(redis, worker):
    async with hosting(worker) as (host, http):
        ask(redis, "CONFIG", "SET", "maxmemory", 1)
        try:
            assert (await asyncio.wait_for(host.do("delete_room"), 20))["type"] == "ack"
        finally:
            ask(redis, "CONFIG", "SET", "maxmemory", 0)
        assert (await http.get(f"/api/rooms/{host.keys['room']}")).status_code == 404


async def test_a_sqlite_file_that_cannot_grow_refuses_and_loses_nothing(tmp_path):
    hub = HubServer(tmp_path)
    cramped = f"import resource; resource.setrlimit({resource.RLIMIT_FSIZE}, (2**19, 2**19)); "
    roomy, hub.command[:1] = (
        list(hub.command),
        [sys.executable, "-c", cramped + "import sadari.cli as c; c.main()"],
    )
    with hub:
        async with hosting(hub) as (host, http):
            results = ["꽝" * 100] * 500
            for height in 1, 2:
                await host.do("set_ladder", results=results, height=height)
            command = await refused_for_now(host, "set_ladder", results=results, height=3)
            assert await names(host, http) == ["pobi", "honux"]
            assert kept_its_socket(host)

            hub.kill()
            hub.command = roomy
            await to_thread(hub.start)
            assert (await command)["seq"] == 6
            assert [seen.seq for seen in host.sightings] == [1, 2, 3, 4, 5, 6]
