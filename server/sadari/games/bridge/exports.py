"""A bridge round in words: as text, as a table and as live commentary."""

from collections.abc import Iterator
from typing import NamedTuple

from sadari.games.bridge.records import (
    BridgeMode,
    BridgeRound,
    Moved,
    Quit,
    Racer,
    Retried,
    StepClosed,
    TurnPassed,
)
from sadari.games.bridge.rules import standings
from sadari.games.bridge.rules.bridge import BridgeGameStatus, bridge_lines, marked_lines
from sadari.games.game import Remark, Row
from sadari.locales import Words
from sadari.rules.records import EndReason, RoundStatus, Sequenced
from sadari.rules.results import outcome_line


class Entrant(NamedTuple):
    lane: int
    name: str
    racer: Racer
    place: int | None


def outcomes(round: BridgeRound, words: Words) -> list[str]:
    return [_standing(round, entrant, words) for entrant in _entrants(round)]


def text(round: BridgeRound, words: Words) -> Iterator[str]:
    for entrant in standings_of(round):
        yield outcome_line(entrant.name, _standing(round, entrant, words))
        if entrant.racer.trail:
            yield from _lines(round, entrant.racer)
        yield ""


def table(round: BridgeRound, words: Words) -> Iterator[Row]:
    last = ("lives",) if _is_survival(round) else ("attempts", "seconds")
    yield [words(f"export.column.{column}") for column in ("rank", "name", "status", "best", *last)]
    for _, name, racer, place in standings_of(round):
        rest = (
            (racer.lives or 0,) if _is_survival(round) else (racer.attempt, _seconds_to_cross(round, racer))
        )
        yield place, name, status_of(round, racer, words), racer.best, *rest


def remarks(round: BridgeRound, event: Sequenced | None, words: Words) -> Iterator[Remark]:
    def say(key: str, player: str, **params: object) -> str:
        return words(f"terminal.{key}", name=round.names[round.players.index(player)], **params)

    match event:
        case Moved(rank=int(rank)):
            yield Remark(say("crossed", event.player, rank=rank), "good")
            if event.ends_at:
                yield Remark(words("terminal.finish_window", seconds=(event.ends_at - event.at) // 1000))
        case Moved(safe=True):
            yield Remark(say("stepped", event.player, step=event.step + 1), "faint")
        case Moved(lives=int(lives)) if lives:
            yield Remark(say("slipped", event.player, step=event.step + 1, lives=lives), "bad")
        case Moved():
            yield Remark(say("fell", event.player, step=event.step + 1), "bad")
        case StepClosed():
            yield from (Remark(say("missed", player, step=event.step + 1), "bad") for player in event.missed)
            if event.spared:
                yield Remark(words("terminal.spared"), "good")
            left = sum(bool(racer.lives) for racer in round.racers)
            yield Remark(words("terminal.step_closed", step=event.step + 1, left=left), "strong")
        case Retried():
            yield Remark(say("retried", event.player, attempt=event.attempt))
        case Quit():
            yield Remark(say("timed_out" if event.reason == "timeout" else "quit", event.player))
        case TurnPassed() | None if round.relay and round.relay.turn:
            yield Remark(say("turn", round.relay.turn))


def standings_of(round: BridgeRound) -> list[Entrant]:
    """The ranked first, then those still out there, furthest first."""

    def merit(entrant: Entrant) -> tuple[float, int, int]:
        return entrant.place or float("inf"), -entrant.racer.best, entrant.racer.attempt

    return sorted(_entrants(round), key=merit)


def status_of(round: BridgeRound, racer: Racer, words: Words) -> str:
    return words(f"export.racer.{_status_name(round, racer)}")


def progress_of(round: BridgeRound, racer: Racer, words: Words) -> str:
    if _is_survival(round):
        return words("export.progress.survival", best=racer.best, length=round.length, lives=racer.lives)
    return words("export.progress", best=racer.best, length=round.length, attempt=racer.attempt)


def winners_heading(round: BridgeRound) -> str:
    return "export.racer.survived" if _is_survival(round) else "export.preview.winner"


def _is_survival(round: BridgeRound) -> bool:
    """A record need not have the field `survival`, so this goes by its mode."""
    return round.mode is BridgeMode.SURVIVAL


def _lines(round: BridgeRound, racer: Racer) -> list[str]:
    if not round.survival:
        return bridge_lines(racer.trail, racer.position)
    steps = zip(racer.trail, round.survival.known, strict=False)
    return marked_lines(racer.trail, "".join("O" if side == holds else "X" for side, holds in steps))


def _entrants(round: BridgeRound) -> list[Entrant]:
    rows = zip(round.names, round.racers, standings.places(round), strict=True)
    return [Entrant(lane, *row) for lane, row in enumerate(rows)]


def _status_name(round: BridgeRound, racer: Racer) -> str:
    if standings.had_no_turn(round, racer):
        return "no_turn"
    if _is_survival(round) and racer.status is BridgeGameStatus.FALLEN:
        return "out"
    under_way = racer.status in (BridgeGameStatus.WAITING, BridgeGameStatus.WALKING)
    if not under_way or round.status is RoundStatus.RUNNING:
        return racer.status
    return "survived" if _is_survival(round) and round.end_reason is EndReason.COMPLETE else "unfinished"


def _standing(round: BridgeRound, entrant: Entrant, words: Words) -> str:
    status = status_of(round, entrant.racer, words)
    if standings.had_no_turn(round, entrant.racer):
        return status
    rank = f"#{entrant.place} " if entrant.place else ""
    return f"{rank}{status} ({progress_of(round, entrant.racer, words)})"


def _seconds_to_cross(round: BridgeRound, racer: Racer) -> str | None:
    if racer.status is not BridgeGameStatus.CROSSED or racer.moved_at is None:
        return None
    return f"{(racer.moved_at - round.starts_at) / 1000:.3f}"
