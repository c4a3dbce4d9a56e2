"""A room's state, secrets included. It is immutable, so a decision can be thrown away."""

from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from sadari.room.totals import Totals
from sadari.rules.beacon import Chain
from sadari.rules.records import BaseRound, Pick, RoundStatus

LanguageCode = Annotated[str, Meta(pattern=r"^[a-z]{0,3}$(?!\n)")]


def hash_secret(secret: str) -> str:
    """How tokens and host keys are kept. They are long and random, so a fast hash is enough."""
    return sha256(secret.encode()).hexdigest()[:32]


class Actor(NamedTuple):
    """The hashes of what a socket showed in its `hello`. A host key is here only if it was right then."""

    token: str | None
    host_key: str | None


class Settings(Struct, frozen=True, kw_only=True):
    """A room's settings, which are public. The state, `set_room` and `room_set` take their fields from here.

    With `host_reveals` players cannot reveal themselves. With `approve_names` a join awaits the host. With
    `members_start` any player may start a draw. `keep_days` lengthens the room's life, and `lang` is the
    language of its link previews. With `crowd`, spectators may cheer and back a player.
    """

    title: str = ""
    long_names: bool = False
    locked: bool = False
    host_reveals: bool = False
    approve_names: bool = False
    members_start: bool = False
    keep_days: Annotated[int, Meta(ge=0, le=36_500)] = 0
    lang: LanguageCode = ""
    crowd: bool = True


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A player's place in a room. A `listed` one was added by the host, and stays when its holder leaves.

    Rounds leave out a seat that is `out`, unless they name it. Only its `key` claims a seat that has one.
    """

    id: str
    name: str
    token: str | None
    listed: bool
    out: bool = False
    key: str = ""


class Note(Struct, frozen=True, kw_only=True):
    """Something in a room's history that was no round, such as a scheduled draw that was skipped."""

    kind: str
    at: int
    after_round: int
    label: str = ""
    reason: str = ""
    picks: tuple[Pick, ...] = ()


class Secret(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A running round's seed. A game's subclass adds what follows from it that nobody may see yet.

    A round that awaits a beacon has no seed, and keeps the `chain` whose signature will give it one.
    """

    seed: bytes
    chain: Chain | None = None


class Room(Struct, frozen=True, kw_only=True):
    """One room. `seed` is the next round's, and `setups` holds each game's set-up under the game's name.

    `holders` maps a token's hash to its seat or application. `removed` lists the ids whose names are masked.
    `game_states` holds what each game remembers between rounds. `notes` are the latest; a round's index
    keeps those that came before it.
    """

    id: str
    seq: int
    at: int
    settings: Settings
    code: str
    host_key: str
    seed: bytes
    invite: str = ""
    seed_replaced_at: int = 0
    key_changer: str | None = None
    seats: dict[str, Seat] = {}
    applicants: dict[str, Seat] = {}
    holders: dict[str, str] = {}
    ids_issued: int = 0
    removed: tuple[str, ...] = ()
    nonces: dict[str, str] = {}
    setups: dict[str, Struct] = {}
    game_states: dict[str, Struct] = {}
    totals: Totals = Totals()
    notes: tuple[Note, ...] = ()
    round: BaseRound | None = None
    round_started_seq: int = 0
    secret: Secret | None = None

    @property
    def rounds(self) -> int:
        return self.round.number if self.round else 0

    @property
    def running(self) -> BaseRound | None:
        return self.round if self.round and self.round.status is RoundStatus.RUNNING else None

    @property
    def present(self) -> list[Seat]:
        """The seats that are not sitting out, in their order."""
        return [seat for seat in self.seats.values() if not seat.out]

    @property
    def invitation_secret(self) -> str:
        """The long secret that goes with the join code. A room from format 1 derives one."""
        return self.invite or hash_secret(f"invite {self.host_key} {self.code}")

    def is_host(self, actor: Actor) -> bool:
        # Whoever changes the key keeps their open sockets, which showed the old one.
        if actor.host_key is None or actor.token is None:
            return False
        return actor.host_key == self.host_key or actor.token == self.key_changer

    def player_of(self, actor: Actor) -> str | None:
        player = self.holders.get(actor.token or "")
        return player if player in self.seats else None

    def application_of(self, actor: Actor) -> Seat | None:
        return self.applicants.get(self.holders.get(actor.token or "", ""))
