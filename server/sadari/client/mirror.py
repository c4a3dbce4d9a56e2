"""A client's copy of the room, built from what the hub sends. It does no I/O."""

from collections import Counter, deque
from typing import NamedTuple

from sadari.client.frames import Unknown
from sadari.client.state import state_after
from sadari.protocol.events import Event, RoomSet
from sadari.protocol.http import RoomSnapshot
from sadari.protocol.messages import (
    PROTOCOL_VERSION,
    Ack,
    Applicant,
    Bookmark,
    Crowd,
    Error,
    Pending,
    Presence,
    ServerMessage,
    Welcome,
    You,
)
from sadari.protocol.state import State
from sadari.rules.records import Sequenced
from sadari.rules.refusal import ErrorCode, Refusal

MAX_UNREAD_EVENTS = 10_000


class Contribution(NamedTuple):
    """A seat and a round's commitment. Each such pair takes one nonce."""

    player: str
    commitment: str


class Mirror:
    """`unread` starts with a snapshot, and has another wherever events were missed or dropped.

    `replies` has a key for each command that awaits one. `contributed` is the latest that got its nonce.
    """

    state: State

    def __init__(self) -> None:
        self.bookmark: Bookmark | None = None
        self.you = You(player=None, host=False)
        self.online: tuple[str, ...] = ()
        self.backers: dict[str, int] = {}
        self.cheers: Counter[str] = Counter()
        self.applicants: tuple[Applicant, ...] = ()
        self.unread: deque[Event | RoomSnapshot] = deque()
        self.replies: dict[str | None, Ack | Error | None] = {}
        self.contributed: Contribution | None = None

    @property
    def contribution(self) -> Contribution | None:
        """The one that the next round takes from this client, if it has a seat."""
        return Contribution(self.you.player, self.state.commitment) if self.you.player else None

    def take(self, message: ServerMessage | Unknown) -> None:
        """Raises `ValueError` or `LookupError` if the message cannot follow those before it."""
        match message:
            case Welcome():
                self._start(message)
            case You():
                self.you = message
            case Presence():
                self.online = message.online
            case Crowd():
                self.backers = message.backers
                self.cheers.update(message.cheers)
            case Pending():
                self.applicants = message.names
            case Ack() | Error() if message.id in self.replies:
                self.replies[message.id] = message
            case Unknown(seq=int(seq), at=int(at)):
                self._advance(seq, at)
            case Sequenced() | RoomSet():
                self._advance(message.seq, message.at)
                self.state = state_after(self.state, message)
                self._offer(message)

    def answer_to(self, command_id: str) -> Ack | Error | None:
        """An `ack` counts only once its events are in `state`, so that a caller reads its own writes."""
        reply = self.replies[command_id]
        early = isinstance(reply, Ack) and (self.bookmark is None or self.bookmark.seq < reply.seq)
        return None if early else reply

    def _start(self, welcome: Welcome) -> None:
        if welcome.protocol != PROTOCOL_VERSION:
            message = f"The hub speaks protocol {welcome.protocol}, and this client {PROTOCOL_VERSION}."
            raise Refusal(ErrorCode.BAD_MESSAGE, message)
        you = welcome.you
        self.you = You(
            player=you.player, host=you.host, pending=you.pending, code=welcome.code, invite=welcome.invite
        )
        self.applicants, self.backers = (), {}
        if welcome.state is not None:
            self.state, self.bookmark = welcome.state, Bookmark(seq=welcome.seq, at=welcome.at)
            self._offer(RoomSnapshot(seq=welcome.seq, at=welcome.at, state=self.state))
        elif self.bookmark is None:
            raise ValueError("The welcome has no state.")

    def _advance(self, seq: int, at: int) -> None:
        if self.bookmark is None or seq != self.bookmark.seq + 1:
            raise ValueError(f"Event {seq} is out of sequence.")
        self.bookmark = Bookmark(seq=seq, at=at)

    def _offer(self, item: Event | RoomSnapshot) -> None:
        if len(self.unread) >= MAX_UNREAD_EVENTS:
            self.unread.clear()
            item = RoomSnapshot(seq=item.seq, at=item.at, state=self.state)
        self.unread.append(item)
