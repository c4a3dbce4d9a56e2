"""A bridge round: how each action changes it, and who ranks where. Rooms and the verifier share this."""

from collections.abc import Sequence

from msgspec.structs import replace

from sadari.rules.bridge import Bridge, BridgeGame, BridgeGameStatus
from sadari.rules.records import Action, BridgeRound, Moved, Panel, Racer, Relay, Retried

WAITING, WALKING = BridgeGameStatus.WAITING, BridgeGameStatus.WALKING


def lined_up(round: BridgeRound, order: Sequence[int] | None) -> BridgeRound:
    """The round before anyone has moved. A relay has an `order`, and its first racer has the turn."""
    status = WALKING if order is None else WAITING
    round = replace(round, racers=tuple(_newcomer(player, status) for player in round.players), relay=None)
    if order is None:
        return round
    queue = tuple(round.players[index] for index in order)
    relay = Relay(order=queue, queue=queue, turn=None, turn_ends_at=0, known="", broken=())
    return after_turn(replace(round, relay=relay), queue[0], round.starts_at + round.turn_limit_s * 1000)


def racer_of(round: BridgeRound, player: str) -> Racer:
    return round.racers[round.players.index(player)]


def game_of(round: BridgeRound, layouts: Sequence[str], player: str) -> BridgeGame:
    index = round.players.index(player)
    racer = round.racers[index]
    return BridgeGame(Bridge(layouts[index]), racer.attempt, racer.trail, racer.status)


def rank_on(round: BridgeRound, status: BridgeGameStatus) -> int | None:
    """The rank of a racer who now reaches this status: only a crossing earns one at once."""
    if status is not BridgeGameStatus.CROSSED:
        return None
    return 1 + sum(racer.status is status for racer in round.racers)


def status_on_retry(round: BridgeRound) -> BridgeGameStatus:
    return WAITING if round.relay else WALKING


def after_action(round: BridgeRound, action: Action) -> BridgeRound:
    racers = _with(round, _racer_after(racer_of(round, action.player), action))
    return replace(round, racers=racers, relay=round.relay and _relay_after(round.relay, action))


def after_turn(round: BridgeRound, player: str | None, turn_ends_at: int) -> BridgeRound:
    assert round.relay is not None
    queue = tuple(waiting for waiting in round.relay.queue if waiting != player)
    racers = _with(round, replace(racer_of(round, player), status=WALKING)) if player else round.racers
    relay = replace(round.relay, queue=queue, turn=player, turn_ends_at=turn_ends_at)
    return replace(round, racers=racers, relay=relay)


def next_walker(round: BridgeRound) -> str | None:
    """Who must be given the turn now, if a relay's bridge is free and someone waits."""
    relay = round.relay
    return relay.queue[0] if relay and relay.turn is None and relay.queue else None


def is_decided(round: BridgeRound) -> bool:
    if round.relay and any(racer.status is BridgeGameStatus.CROSSED for racer in round.racers):
        return True
    return all(racer.status.is_final for racer in round.racers)


def ranked(racers: Sequence[Racer]) -> tuple[Racer, ...]:
    """Those who crossed, in that order; then by most safe steps, then by fewest attempts. Ties go 1, 1, 3."""
    merits = [(racer.rank is None, racer.rank, -racer.best, racer.attempt) for racer in racers]
    ranks = {merit: rank for rank, merit in reversed(list(enumerate(sorted(merits), 1)))}
    return tuple(replace(racer, rank=ranks[merit]) for racer, merit in zip(racers, merits, strict=True))


def _newcomer(player: str, status: BridgeGameStatus) -> Racer:
    return Racer(player=player, attempt=1, position=0, best=0, trail="", status=status, rank=None)


def _with(round: BridgeRound, racer: Racer) -> tuple[Racer, ...]:
    index = round.players.index(racer.player)
    return (*round.racers[:index], racer, *round.racers[index + 1 :])


def _racer_after(racer: Racer, action: Action) -> Racer:
    racer = replace(racer, attempt=action.attempt, status=action.status)
    if isinstance(action, Retried):
        return replace(racer, position=0, trail="")
    if not isinstance(action, Moved):
        return racer
    position, trail = action.step + action.safe, racer.trail + action.direction
    best = max(racer.best, position)
    return replace(racer, position=position, best=best, trail=trail, rank=action.rank, moved_at=action.at)


def _relay_after(relay: Relay, action: Action) -> Relay:
    queue = tuple(waiting for waiting in relay.queue if waiting != action.player)
    if isinstance(action, Retried):
        return replace(relay, queue=(*queue, action.player))
    steps_off = relay.turn == action.player and action.status is not WALKING
    relay = replace(relay, queue=queue, turn=None if steps_off else relay.turn)
    return _learned_from(relay, action) if isinstance(action, Moved) else relay


def _learned_from(relay: Relay, move: Moved) -> Relay:
    holds = move.direction if move.safe else move.direction.opposite
    known = relay.known + holds if move.step == len(relay.known) else relay.known
    panel = Panel(step=move.step, direction=move.direction)
    broken = relay.broken if move.safe or panel in relay.broken else (*relay.broken, panel)
    return replace(relay, known=known, broken=broken, turn_ends_at=move.turn_ends_at or relay.turn_ends_at)
