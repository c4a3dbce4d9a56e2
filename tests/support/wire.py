"""A client that speaks the bare protocol, hides nothing, and remembers all that it was sent."""

import json
import secrets
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

# A hub closes an idle connection after 5 s. That is httpx's default too, so a request could cross the close.
KEEP_ALIVE = httpx.Limits(keepalive_expiry=1)
http = httpx.Client(trust_env=False, timeout=30, limits=KEEP_ALIVE)
WAIT_S = 30


class Wire:
    def __init__(self, server, room, **options):
        self.url = f"{server.url.replace('http', 'ws', 1)}/ws/{room}"
        options |= {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 0.1}
        self.socket = connect(self.url, legacy=True, **options)
        self.received, self._unread = [], []

    def hello(self, **fields):
        self.token = fields.get("token")
        self.send({"type": "hello", **fields})
        self.welcome = self.take("welcome")
        return self

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def take(self, *types, **fields):
        """The first message not yet taken that is of one of these types and has these fields."""
        searched = 0
        while True:
            for index, message in enumerate(self._unread[searched:], searched):
                if message["type"] in types and fields.items() <= message.items():
                    return self._unread.pop(index)
            searched = len(self._unread)
            self._read()

    def ask(self, type, **fields):
        """The `ack` or the `error`."""
        fields.setdefault("id", secrets.token_hex(6))
        self.send({"type": type, **fields})
        return self.take("ack", "error", id=fields["id"])

    def do(self, type, **fields):
        answer = self.ask(type, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def until(self, seq):
        """All events received, once they reach `seq`."""
        while (
            max([self.welcome["seq"] * (not self.welcome["resumed"]), *(e["seq"] for e in self.events)]) < seq
        ):
            self._read()
        return self.events

    @property
    def events(self):
        return [message for message in self.received if "at" in message and message["type"] != "welcome"]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self._read()
        return closed.value.rcvd and closed.value.rcvd.code

    def _read(self):
        messages = json.loads(self.socket.recv(WAIT_S))
        assert isinstance(messages, list) and messages
        self.received += messages
        self._unread += messages


class Room(ExitStack):
    """A new room, and the sockets opened to it. Each may go to another worker."""

    def __init__(self, server, **settings):
        super().__init__()
        reply = http.post(f"{server.url}/api/rooms", json=settings)
        assert reply.status_code == 201, reply.text
        self.server = server
        self.id, self.code, self.host_key = (reply.json()[name] for name in ("room", "code", "host_key"))

    def open(self, server=None, **options):
        wire = Wire(server or self.server, self.id, **options)
        self.callback(wire.socket.close)
        return wire

    def watch(self, server=None, **hello):
        return self.open(server).hello(**hello)

    def guest(self, server=None, **hello):
        return self.watch(server, **{"token": secrets.token_urlsafe(18)} | hello)

    def host(self, server=None, **hello):
        return self.guest(server, **{"host_key": self.host_key} | hello)

    def join(self, name, server=None):
        wire = self.guest(server)
        wire.player = wire.do("join", code=self.code, name=name)["player"]
        return wire

    def get(self, path="", server=None, **options):
        return http.get(f"{(server or self.server).url}/api/rooms/{self.id}{path}", **options)

    def state(self, server=None):
        return self.get(server=server).json()["state"]


def metric(server, name):
    lines = http.get(f"{server.url}/metrics").text.splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith(name + " "))


def cross(racer, round):
    """Walk to the far side, learning from each fall."""
    known, attempt, step = "", 1, 0
    while True:
        direction = known[step] if step < len(known) else "U"
        seq = racer.do("move", round=round, direction=direction, attempt=attempt, step=step)["seq"]
        moved = racer.take("moved", player=racer.player, attempt=attempt, step=step)
        if moved["status"] == "crossed":
            return seq
        known = known[:step] + (direction if moved["safe"] else "D") + known[step + 1 :]
        step += 1
        if not moved["safe"]:
            racer.do("retry", round=round, attempt=attempt)
            attempt, step = attempt + 1, 0


AT_ONCE = {"countdown_s": 0, "step_interval_ms": 0}
