"""The servers under test, and how a race is set up on each."""

import ctypes
import json
import random
import re
import secrets
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import redis
from websockets.sync.client import connect

from sadari.games.bridge.rules.bridge import MAX_LENGTH
from sadari.store.format import read_entry
from tests.load.bots import Bot
from tests.support import first_release
from tests.support.processes import HubServer, Server

# One address stands in for thousands of people.
FIRST_RELEASE_LIMITS = (
    "--rooms-per-minute",
    "--joins-per-minute",
    "--commands-per-second",
    "--command-burst",
)
LIFTED_LIMITS = (*FIRST_RELEASE_LIMITS, "--stored-mib-per-minute")


class System(Server):
    """`HELLO` and `COMMAND` are what a client wraps its JSON in."""

    HELLO = COMMAND = "%s"

    def path(self, room):
        return f"/ws/{room}"

    def cpu_seconds(self):
        """User and kernel time, of the server and of any helper process."""
        return sum(map(cpu_seconds, _family(self.process.pid)))

    def resident_kib(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])


class Peer(System):
    def start_races(self, crowd, rooms, racers):
        assert rooms == 1
        layout = "".join(random.Random(0).choices("UD", k=MAX_LENGTH))
        bots = [Bot(crowd.connect("room"), f"p{index + 1}", layout) for index in range(racers)]
        crowd.settle()
        return {"room": bots}

    def message_for(self, action):
        return action.event


class SocketIoPeer(Peer):
    HELLO, COMMAND = "40%s", '42["m",%s]'

    def path(self, room):
        return "/socket.io/?EIO=4&transport=websocket"


class Hub(System, HubServer):
    def __init__(self, folder, redis_url, data=None, is_first_release=False):
        lifted = FIRST_RELEASE_LIMITS if is_first_release else LIFTED_LIMITS
        limits = [word for limit in lifted for word in (limit, 1_000_000)]
        super().__init__(folder, *(("--data", data) if data else ("--redis", redis_url)), *limits)
        if is_first_release:
            self.command[0] = str(first_release.install() / "bin/sadari")
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self._redis = redis.Redis.from_url(redis_url)

    def create_room(self):
        return self.http.post("/api/rooms", json={}).raise_for_status().json()

    def read_room(self, room, path=""):
        return self.http.get(f"/api/rooms/{room}{path}").raise_for_status()

    @contextmanager
    def host(self, keys):
        """A function that sends a host's command, and waits for its `ack`."""

        def command(**fields):
            socket.send(json.dumps({"id": secrets.token_hex(8), **fields}))
            answers = []
            while not answers:
                answers = [each for each in json.loads(socket.recv(60)) if each["type"] in ("ack", "error")]
            assert answers[0]["type"] == "ack", answers

        with connect(f"ws://127.0.0.1:{self.port}{self.path(keys['room'])}", proxy=None) as socket:
            socket.send(
                json.dumps({"type": "hello", "token": secrets.token_urlsafe(), "host_key": keys["host_key"]})
            )
            yield command

    def start_races(self, crowd, rooms, racers):
        """For each new room, the bots in its running race."""
        return dict(self._start_race(crowd, racers) for _ in range(rooms))

    def message_for(self, action):
        return action.command

    def _start_race(self, crowd, racers):
        keys = self.create_room()
        room, rights = keys["room"], [{"host_key": keys["host_key"]}] + [{}] * (racers - 1)
        sockets = [crowd.connect(room, token=secrets.token_urlsafe(), **each) for each in rights]
        crowd.settle()
        for socket in sockets:
            crowd.send(socket, {"type": "join", "code": keys["code"], "name": str(socket)})
        crowd.settle()
        race = {"round": 1, "length": MAX_LENGTH, "countdown_s": 0, "step_interval_ms": 0}
        crowd.send(sockets[0], {"type": "start_bridge", **race})
        crowd.settle()
        return room, self._bots(room)

    def _bots(self, room):
        """Only whoever can read the store can know a bridge, and the benchmark runs its own."""
        [(_, fields)] = self._redis.xrevrange(f"sadari:{{{room}}}:log", count=1)
        started = read_entry(fields[b"data"]).event
        return list(map(Bot, map(int, started.round.names), started.round.players, started.secret.layouts))

    def __exit__(self, *error):
        self.http.close()
        self._redis.close()
        super().__exit__(*error)


def cpu_seconds(pid):
    """To the nanosecond, where /proc counts in hundredths of a second."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def _family(pid):
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from _family(int(child))
