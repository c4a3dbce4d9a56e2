"""What workers tell each other about a room outside its log. A notice may be lost."""

import msgspec
from msgspec import Struct

from sadari.protocol.events import Event


class HeadCount(Struct, frozen=True, tag=True):
    worker: str
    watching: int
    online: tuple[str, ...]


class LongNameRefused(Struct, frozen=True, tag=True):
    pass


class GiveWay(Struct, frozen=True, tag=True):
    """A commit keeps losing to quicker ones, and needs the log to stand still for this long."""

    seconds: float


class Farewell(Struct, frozen=True, tag=True):
    """A deleted room's last events, which its log is no longer there to give."""

    events: list[Event]


Notice = HeadCount | LongNameRefused | GiveWay | Farewell

_DECODER: msgspec.json.Decoder[Notice] = msgspec.json.Decoder(Notice)


def read_notice(data: bytes) -> Notice | None:
    """None for a kind that only a later version knows."""
    try:
        return _DECODER.decode(data)
    except msgspec.DecodeError:
        return None
