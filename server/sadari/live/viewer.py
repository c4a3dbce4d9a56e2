"""One socket's place in a room."""

from dataclasses import dataclass
from typing import Protocol

import msgspec

from sadari.live.history import History, as_array
from sadari.protocol.messages import CloseCode, ServerMessage, You
from sadari.room.state import Actor

MAX_UNSENT_BYTES = 1 << 20
# How long a socket that is being closed has to take what is left.
LINGER_S = 2


class Outlet(Protocol):
    """The sending side of a socket. Neither call waits or raises, so no reader can hold up a room."""

    def write(self, payload: bytes) -> None:
        """Send a text message, or drop the socket if more than `MAX_UNSENT_BYTES` still wait before it.

        The largest message that waits does not count, or a slow link could never take a long resume.
        """

    def close(self, code: CloseCode) -> None: ...


@dataclass(slots=True, eq=False)
class Viewer:
    """`seq` and `bulletin` are the last that were sent, and `you` what the socket was last told of itself."""

    outlet: Outlet
    actor: Actor
    history: History
    seq: int
    bulletin: int
    you: You

    def catch_up(self) -> None:
        history = self.history
        if self.seq < history.base.seq:
            self.outlet.close(CloseCode.START_AGAIN)
        elif self.seq < history.seq or self.bulletin < history.bulletin:
            self.outlet.write(history.array_after(self.seq, self.bulletin))
            self.seq, self.bulletin = history.seq, history.bulletin

    def tell(self, message: ServerMessage) -> None:
        """Send a private message now, behind the events that came before it."""
        if self.seq < self.history.base.seq:
            self.outlet.close(CloseCode.START_AGAIN)
            return
        self.outlet.write(as_array([*self.history.after(self.seq), msgspec.json.encode(message)]))
        self.seq = self.history.seq
