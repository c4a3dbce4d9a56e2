"""A room without a server: commands go straight to `decide`, on a clock that the test moves."""

from hashlib import sha256
from itertools import count

import msgspec

from sadari.games.bridge.rules.race import racer_of
from sadari.games.engine import SERVER, ReplaceSeed, Tick, decide, next_deadline
from sadari.games.registry import game_of
from sadari.protocol import views
from sadari.protocol.messages import RoomCommand
from sadari.room.decision import Inputs, solve_now
from sadari.room.events import RoomCreated, evolve
from sadari.room.state import Actor, Settings
from sadari.rules.beacon import QUICKNET

CODE = "12345678"
HOST = Actor("host-token", "host-key")


def guest(name):
    return Actor(f"token-of-{name}", None)


def command_of(type, /, **fields):
    return msgspec.convert({"type": type, "id": "id"} | fields, RoomCommand)


def inputs_at(now):
    return Inputs(now=now, draw_seed=lambda: now.to_bytes(32))


class Table:
    def __init__(self, *names, salt="", id="room", now=1_000_000, chain=QUICKNET):
        self.chain, self.answer = chain, {}
        self.now, self.seeds = now, (sha256(f"{salt}{n}".encode()).digest() for n in count())
        created = RoomCreated(
            seq=1,
            at=self.now,
            room=id,
            settings=Settings(),
            code=CODE,
            host_key=HOST.host_key,
            seed=next(self.seeds),
        )
        self.room, self.log = created.new_room(), [created]
        self.actors, self.solve = {}, solve_now
        for name in names:
            self.join(name)

    def send(self, actor, type, **fields):
        """The events that a command causes, as viewers get them."""
        if type in {"start_ladder", "start_bridge"}:
            fields.setdefault("round", self.room.rounds + 1)
        return self.run(actor, command_of(type, **{"round": self.room.rounds} | fields))

    def host(self, type, **fields):
        return self.send(HOST, type, **fields)

    def play(self, player, type, /, **fields):
        return self.send(self.actors[player], type, **fields)

    def run(self, actor, command):
        inputs = Inputs(
            now=self.now,
            draw_seed=self.seeds.__next__,
            new_code="87654321",
            solve=self.solve,
            chain=self.chain,
        )
        decision = decide(self.room, actor, command, inputs)
        events, self.answer = decision.events, as_json(decision.answer)
        for event in events:
            self.room = evolve(self.room, event)
        self.log += events
        return [as_json(views.event_view(event)) for event in events]

    def join(self, name, **fields):
        events = self.send(guest(name), "join", code=CODE, name=name, **fields)
        self.actors[self.room.player_of(guest(name))] = guest(name)
        return events

    def wait(self, ms, serving_since=0):
        """Let time pass, with a tick at each deadline on the way."""
        until, events = self.now + ms, []
        while (due := next_deadline(self.room, serving_since)) is not None and due <= until:
            self.now = max(self.now, due)
            events += self.run(SERVER, Tick(serving_since))
        self.now = until
        return events

    def replace_seed(self):
        return self.run(SERVER, ReplaceSeed("rollback"))

    def step(self, player, safe=True):
        racer = racer_of(self.room.round, player)
        layout = self.room.secret.layouts[self.room.round.players.index(player)]
        holds = layout[min(racer.position, len(layout) - 1)]
        direction = holds if safe else {"U": "D", "D": "U"}[holds]
        return self.play(player, "move", direction=direction, attempt=racer.attempt, step=racer.position)

    @property
    def state(self):
        return as_json(views.state_view(self.room))

    def record(self):
        round = self.room.round
        start = max(i for i, event in enumerate(self.log) if type(event).__name__ == "RoundStarted")
        return as_json(record_of(round, self.log[start:]))


def record_of(round, events):
    """An ended round's record, given the events from its start to its end."""
    record, kinds = views.round_view(round), game_of(round).actions
    actions = tuple(shown for shown in map(views.event_view, events) if isinstance(shown, kinds))
    return msgspec.structs.replace(record, actions=actions) if kinds else record


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def types(events):
    return [event["type"] for event in events]
