"""What `Client.events()` yields, to `match` on. Each has `seq` and `at`."""

from sadari.protocol.events import (
    CodeChanged,
    Contributed,
    Event,
    HostKeyChanged,
    LadderSet,
    PendingChanged,
    PlayerChanged,
    PlayerJoined,
    PlayerLeft,
    PlayersOrdered,
    Revealed,
    RoomDeleted,
    RoomSet,
    RoundEnded,
    RoundStarted,
    RungAdded,
    SeedReplaced,
    TurnPassed,
)
from sadari.protocol.http import RoomSnapshot
from sadari.rules.records import Moved, Quit, Retried

__all__ = [
    "CodeChanged",
    "Contributed",
    "Event",
    "HostKeyChanged",
    "LadderSet",
    "Moved",
    "PendingChanged",
    "PlayerChanged",
    "PlayerJoined",
    "PlayerLeft",
    "PlayersOrdered",
    "Quit",
    "Retried",
    "Revealed",
    "RoomDeleted",
    "RoomSet",
    "RoomSnapshot",
    "RoundEnded",
    "RoundStarted",
    "RungAdded",
    "SeedReplaced",
    "TurnPassed",
]
