"""Decides any command, and passes to the running game what concerns it: departures, deadlines, an end."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from sadari.games.registry import GAMES, game_of
from sadari.room import events, rounds, seats, settings
from sadari.room.decision import Command, Decision, HostCommand, Inputs
from sadari.room.state import Actor, Room
from sadari.rules.beacon import Chain, read_signature
from sadari.rules.records import EndReason
from sadari.rules.refusal import ErrorCode, Refusal, forbidden, wrong_phase

SERVER = Actor(None, None)


class EndRound(HostCommand, frozen=True, kw_only=True, tag="end_round"):
    reads_text = False

    round: int

    def decide(self, decision: Decision) -> None:
        game_of(rounds.running(decision, self.round)).end(decision, EndReason.HOST)


class SupplyBeacon(Command, frozen=True, kw_only=True, tag="supply_beacon"):
    """Anyone may hand in the signature that a round awaits, since it proves itself."""

    round: int
    signature: Annotated[str, Meta(max_length=1_000)]

    def decide(self, decision: Decision) -> None:
        round, signature = rounds.running(decision, self.round), read_signature(self.signature)
        if (awaited := awaited_beacon(decision.room)) is None:
            raise wrong_phase("no_beacon", "This round does not await a beacon.")
        if not awaited.chain.has_signed(awaited.round, signature):
            message = f"That is not the signature of the beacon's round {awaited.round}."
            raise Refusal(ErrorCode.BEACON_INVALID, message, {"round": awaited.round})
        game_of(round).apply_signature(decision, signature)


class AwaitedBeacon(NamedTuple):
    chain: Chain
    round: int

    @property
    def due_at(self) -> int:
        return self.chain.due_at(self.round)


@dataclass(frozen=True)
class Tick:
    """The server's own command: a deadline may have passed. `serving_since` is the last outage's end."""

    host_only: ClassVar[bool] = False
    serving_since: int

    def decide(self, decision: Decision) -> None:
        round, deadline = decision.room.running, next_deadline(decision.room, self.serving_since)
        if round and deadline is not None and deadline <= decision.now:
            game_of(round).tick(decision, self.serving_since)


@dataclass(frozen=True)
class ReplaceSeed:
    """The server's own command: the room went back in time, so its seeds may be public.

    A round that waits for people goes on. Cancelling would publish a secret draw, and withhold a public one.
    """

    host_only: ClassVar[bool] = False
    reason: events.SeedTrouble

    def decide(self, decision: Decision) -> None:
        if (round := decision.room.running) and not game_of(round).waits_for_people(round):
            game_of(round).end(decision, EndReason.SEED_REPLACED)
        seed = decision.inputs.draw_seed()
        decision.add(events.SeedReplaced(**decision.stamp, seed=seed, reason=self.reason))


@dataclass(frozen=True)
class Wake:
    """The server's own command: the room's alarm may be due."""

    host_only: ClassVar[bool] = False

    def decide(self, decision: Decision) -> None:
        for game in GAMES.values():
            if (alarm := game.alarm(decision.room)) is not None and alarm <= decision.now:
                game.wake(decision)


@dataclass(frozen=True)
class Visit:
    """The server's own command: somebody has opened the room."""

    host_only: ClassVar[bool] = False

    def decide(self, decision: Decision) -> None:
        for game in GAMES.values():
            game.visit(decision)


AnyCommand = Command | Tick | ReplaceSeed | Wake | Visit

COMMANDS = (
    *seats.COMMANDS,
    *settings.COMMANDS,
    rounds.Contribute,
    EndRound,
    SupplyBeacon,
    *(command for game in GAMES.values() for command in game.commands),
)


def decide(room: Room, actor: Actor, command: AnyCommand, inputs: Inputs) -> Decision:
    """The events that a command causes, which may be none. Raises `Refusal`."""
    decision = Decision(room, actor, inputs)
    if command.host_only and not decision.by_host:
        raise forbidden("host", "Only the host can do this.")
    command.decide(decision)
    for player, departure in decision.departures:
        if round := decision.room.running:
            game_of(round).withdraw(decision, player, departure)
    if decision.room.seats is not room.seats:
        for game in GAMES.values():
            game.seats_changed(decision, room)
    return decision


def next_deadline(room: Room, serving_since: int = 0) -> int | None:
    """When the room needs a `Tick`. It follows from the state, so any worker can act on it, however late."""
    round = room.running
    return game_of(round).deadline(round, serving_since) if round else None


def next_alarm(room: Room) -> int | None:
    """When the room needs a `Wake`. Unlike a deadline, this is met even if no worker has the room open."""
    alarms = [alarm for game in GAMES.values() if (alarm := game.alarm(room)) is not None]
    return min(alarms) if alarms else None


def awaited_beacon(room: Room) -> AwaitedBeacon | None:
    """The beacon round whose signature the running round waits for, if it does."""
    if not (room.running and room.secret and room.secret.chain):
        return None
    beacon = game_of(room.running).beacon(room.running)
    return AwaitedBeacon(room.secret.chain, beacon.round) if beacon else None
