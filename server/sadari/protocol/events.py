"""The events that viewers get in any room. Each game adds its own, in its `records.py`."""

from typing import TYPE_CHECKING, Literal

from sadari.games.registry import GAMES, Round, union
from sadari.room.state import Settings
from sadari.rules.records import Sequenced


class RoomSet(Settings, frozen=True, kw_only=True, tag_field="type", tag="room_set"):
    """Holds every setting, changed or not."""

    seq: int
    at: int


class RoomCreated(RoomSet, frozen=True, kw_only=True, tag="room_created"):
    commitment: str


class PlayerChanged(Sequenced, frozen=True, kw_only=True, tag="player_changed"):
    player: str
    name: str
    claimed: bool
    out: bool = False
    reserved: bool = False


class PlayerJoined(PlayerChanged, frozen=True, kw_only=True, tag="player_joined"):
    pass


class PlayerLeft(Sequenced, frozen=True, kw_only=True, tag="player_left"):
    player: str
    removed: bool


class NameHidden(Sequenced, frozen=True, kw_only=True, tag="name_hidden"):
    """The host masked the name of someone who had already left."""

    player: str


class PlayersOrdered(Sequenced, frozen=True, kw_only=True, tag="players_ordered"):
    players: tuple[str, ...]


class PendingChanged(Sequenced, frozen=True, kw_only=True, tag="pending_changed"):
    """A name began or ceased to await approval. Only the host learns which, through `pending`."""


class Contributed(Sequenced, frozen=True, kw_only=True, tag="contributed"):
    player: str


class CodeChanged(Sequenced, frozen=True, kw_only=True, tag="code_changed"):
    pass


class HostKeyChanged(Sequenced, frozen=True, kw_only=True, tag="host_key_changed"):
    pass


class RoomDeleted(Sequenced, frozen=True, kw_only=True, tag="room_deleted"):
    pass


class SeedReplaced(Sequenced, frozen=True, kw_only=True, tag="seed_replaced"):
    """The room went back in time, so its next seed may have been public."""

    commitment: str
    reason: Literal["restore", "rollback"]


class RoundStarted(Sequenced, frozen=True, kw_only=True, tag="round_started"):
    """`commitment` is the next round's."""

    round: Round
    commitment: str


class RoundEnded(Sequenced, frozen=True, kw_only=True, tag="round_ended"):
    round: Round


if TYPE_CHECKING:
    Event = RoomSet | Sequenced
else:
    _SHARED = (
        RoomCreated,
        RoomSet,
        PlayerJoined,
        PlayerChanged,
        PlayerLeft,
        NameHidden,
        PlayersOrdered,
        PendingChanged,
        Contributed,
        CodeChanged,
        HostKeyChanged,
        RoomDeleted,
        SeedReplaced,
        RoundStarted,
        RoundEnded,
    )
    Event = union([*_SHARED, *(event for game in GAMES.values() for event in game.events)])
