"""The broadcaster: what a room's viewers are sent, from the welcome on."""

from collections.abc import Sequence

import msgspec

from sadari.hub.audience import Audience, Outlet, Viewer
from sadari.hub.crowd import CrowdCounter
from sadari.hub.presence import PresenceCounter
from sadari.hub.replay import CHUNK_BYTES, Encoded, ReplayBuffer, as_array
from sadari.hub.resources import Resources
from sadari.protocol import views
from sadari.protocol.messages import (
    PROTOCOL_VERSION,
    Bookmark,
    CloseCode,
    ServerMessage,
    Standing,
    Welcome,
    You,
)
from sadari.room.events import Event
from sadari.room.state import Actor, Room

# A crowd whose welcomes are larger than this gets them one at a time.
LARGE_WELCOME_BYTES = 256 * 1024


class Broadcaster:
    """It keeps no room of its own: each call is given the room as of the last event published."""

    def __init__(self, room_id: str, resources: Resources) -> None:
        self.buffer = ReplayBuffer(Bookmark(seq=0, at=0))
        self.audience = Audience()
        self.presence = PresenceCounter(
            room_id, self.audience, self.publish_status, resources.store, resources.tasks
        )
        self.crowd = CrowdCounter(room_id, self.publish_status, resources.store, resources.tasks)
        self._resources = resources
        self._welcome_end: bytes | None = None

    @property
    def hosts(self) -> list[Viewer]:
        return [viewer for viewer in self.audience.taking_part if viewer.you.host]

    def start(self, room: Room) -> None:
        """Begin from a room that was just loaded. Viewers of an earlier branch of its log must reconnect."""
        self.close(CloseCode.START_AGAIN)
        self.buffer = ReplayBuffer(Bookmark(seq=room.seq, at=room.at))
        self.crowd.follow(room)

    def admit(self, room: Room, outlet: Outlet, actor: Actor, after: Bookmark | None, now: int) -> Viewer:
        """Welcome a socket, with the events after `after` if the buffer has them, else with the state."""
        you = views.you_view(room, actor)
        viewer = Viewer(outlet, actor, self.buffer, room.seq, self.buffer.status, you)
        if after is not None and self.buffer.holds(after):
            self._resume(room, viewer, after, now)
        else:
            welcome = _welcome(room, you, now, resumed=False)
            outlet.write_joined(b"[" + welcome[:-1] + b',"state":', self._end_of_welcome(room))
        if backers := self.crowd.for_newcomers:
            outlet.write(as_array(backers))
        if you.host and room.applicants:
            viewer.send(views.pending_view(room))
        self.audience.place(viewer)
        self.presence.changed_here()
        return viewer

    def is_costly_welcome(self, room: Room, after: Bookmark | None) -> bool:
        """Whether `admit` would write very much, or compress a whole chunk for this socket alone."""
        if after is None or not self.buffer.holds(after):
            return len(self._end_of_welcome(room)) > LARGE_WELCOME_BYTES
        limit = LARGE_WELCOME_BYTES if self.buffer.shares_chunk_after(after.seq) else CHUNK_BYTES
        return len(self.buffer.chunk_after(after.seq, None).rest_of_array) > limit

    def dismiss(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        self.crowd.withdraw(viewer)
        self.presence.changed_here()

    def publish(self, events: Sequence[Event], before: Room, room: Room) -> None:
        """Send stored events, which took the room from `before` to `room`."""
        self._welcome_end = None
        self.buffer.append([Encoded.of(event) for event in events])
        self.audience.wake()
        self.crowd.follow(room)
        roster_changed = room.holders is not before.holders or room.applicants is not before.applicants
        if roster_changed or (room.code, room.host_key) != (before.code, before.host_key):
            self._update_standings(room)
        if room.applicants is not before.applicants and room.applicants != before.applicants:
            self.send_to_hosts(views.pending_view(room))

    def publish_status(self, message: ServerMessage) -> None:
        """Send everyone a message that is outside the sequence. It shares a write with any new events."""
        self.buffer.post_status(message)
        self.audience.wake()

    def send_to_hosts(self, message: ServerMessage) -> None:
        for host in self.hosts:
            host.send(message)

    def close(self, code: CloseCode) -> None:
        """Close every socket, and let go of the events and the state."""
        for viewer in self.audience:
            viewer.catch_up()
            viewer.outlet.close(code)
            self.audience.remove(viewer)
        self.buffer, self._welcome_end = ReplayBuffer(Bookmark(seq=0, at=0)), None

    def _end_of_welcome(self, room: Room) -> bytes:
        """The state and what closes its welcome. Thousands may come between two events, and share this."""
        if self._welcome_end is None:
            self._welcome_end = msgspec.json.encode(views.state_view(room)) + b"}]"
        return self._welcome_end

    def _resume(self, room: Room, viewer: Viewer, after: Bookmark, now: int) -> None:
        missed = self.buffer.chunk_after(after.seq, viewer.you.player)
        start = b"[" + _welcome(room, viewer.you, now, resumed=True) + (b"," if missed.events else b"")
        viewer.outlet.write_joined(start, missed.rest_of_array)
        viewer.seq = after.seq + missed.events
        if viewer.seq < room.seq:
            viewer.is_resuming = True
            self._resources.tasks.spawn(viewer.resume(self._resources.turns))

    def _update_standings(self, room: Room) -> None:
        """Tell each socket whose seat, rights or code changed."""
        tokens = [*room.holders, room.key_changer or ""]
        for viewer in set(self.audience.taking_part).union(*map(self.audience.with_token, tokens)):
            if (you := views.you_view(room, viewer.actor)) != viewer.you:
                viewer.you = you
                viewer.send(you)
                self.audience.place(viewer)
                self.presence.changed_here()


def _welcome(room: Room, you: You, now: int, resumed: bool) -> bytes:
    """A welcome without its state."""
    return msgspec.json.encode(
        Welcome(
            protocol=PROTOCOL_VERSION,
            now=now,
            you=Standing(player=you.player, host=you.host, pending=you.pending),
            seq=room.seq,
            at=room.at,
            resumed=resumed,
            code=you.code,
            invite=you.invite,
        )
    )
