"""A room as every viewer sees it."""

from msgspec import Struct

from sadari.rules.records import LadderMode, Round
from sadari.rules.results import Fill


class Player(Struct, frozen=True, kw_only=True):
    """`claimed` says that a device holds the seat."""

    id: str
    name: str
    claimed: bool


class LadderSetup(Struct, frozen=True, kw_only=True):
    results: tuple[str, ...]
    height: int
    mode: LadderMode
    fill: Fill
    rung_window_s: int


class State(Struct, frozen=True, kw_only=True):
    """`removed` lists the last 1,000 players whom the host removed: screens mask their names."""

    room: str
    title: str
    long_names: bool
    locked: bool
    host_reveals: bool
    approve_names: bool
    commitment: str
    players: tuple[Player, ...]
    removed: tuple[str, ...]
    ladder: LadderSetup | None
    round: Round | None
