"""What a room's viewers on this worker are shown: a welcome, the events, and what is for each alone."""

import asyncio
from collections import deque
from collections.abc import Sequence

import msgspec

from sadari.live import history
from sadari.live.audience import Audience
from sadari.live.history import History, as_array
from sadari.live.log import PAGE_ENTRIES, events_between
from sadari.live.presence import PresenceKeeper
from sadari.live.services import Services
from sadari.live.viewer import Outlet, Viewer
from sadari.protocol import events as wire
from sadari.protocol import views
from sadari.protocol.messages import PROTOCOL_VERSION, Bookmark, CloseCode, ServerMessage, Standing, Welcome
from sadari.room.events import Event
from sadari.room.state import Actor, Room
from sadari.store.clock import now_ms


class Stage:
    """Lasts for one branch of a room's log: after a rollback, viewers start again on a new stage."""

    def __init__(self, room: Room, services: Services) -> None:
        self.room = room
        self.history = History(Bookmark(seq=room.seq, at=room.at))
        self.audience = Audience(self.history)
        self.presence = PresenceKeeper(room.id, self.audience, services)
        self._store = services.store
        self._reaching_back = asyncio.Lock()
        self._encoded_state: bytes | None = None

    @property
    def hosts(self) -> list[Viewer]:
        return [viewer for viewer in self.audience.taking_part if viewer.you.host]

    async def reach_back(self, seq: int) -> None:
        """Fetch what a resume from `seq` needs, if it can have one. A crowd that returns shares the reads."""
        if not max(1, self.history.seq - history.MAX_EVENTS) <= seq < self.history.base.seq:
            return
        async with self._reaching_back:
            while seq < (base := self.history.base.seq) and not self.history.is_full:
                self.history.prepend(await self._read_back(max(seq, base - PAGE_ENTRIES + 1), base))
                if self.history.base.seq >= base:
                    return

    def admit(self, outlet: Outlet, actor: Actor, after: Bookmark | None) -> Viewer:
        you = views.you_view(self.room, actor)
        viewer = Viewer(outlet, actor, self.history, self.room.seq, self.history.bulletin, you)
        if after is not None and self.history.holds(after):
            outlet.write(as_array([self._welcome(viewer, resumed=True), *self.history.after(after.seq)]))
        else:
            outlet.write(as_array([self._welcome(viewer, resumed=False)]))
        if viewer.you.host and self.room.applicants:
            viewer.tell(views.pending_view(self.room))
        self.audience.place(viewer)
        self.presence.changed_here()
        return viewer

    def dismiss(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        self.presence.changed_here()

    def show(self, events: Sequence[Event], room: Room) -> None:
        before, self.room, self._encoded_state = self.room, room, None
        self.history.append([views.event_view(event) for event in events])
        self.audience.wake()
        if room.holders is not before.holders or (room.code, room.host_key) != (before.code, before.host_key):
            self._update_standings()
        if room.applicants is not before.applicants and room.applicants != before.applicants:
            self.tell_hosts(views.pending_view(room))

    def tell_hosts(self, message: ServerMessage) -> None:
        for host in self.hosts:
            host.tell(message)

    def close(self, code: CloseCode) -> None:
        for viewer in self.audience:
            viewer.catch_up()
            viewer.outlet.close(code)

    async def _read_back(self, first: int, last: int) -> list[wire.Event]:
        """These events, less any that are too far back for a history to keep."""
        events: deque[tuple[wire.Event, int]] = deque()
        size = 0
        async for stored in events_between(self._store, self.room.id, first, last):
            event = views.event_view(stored)
            events.append((event, len(msgspec.json.encode(event))))
            size += events[-1][1]
            while size > 2 * history.MAX_BYTES:
                size -= events.popleft()[1]
        return [event for event, _ in events]

    def _welcome(self, viewer: Viewer, resumed: bool) -> bytes:
        you, room = viewer.you, self.room
        standing = Standing(player=you.player, host=you.host, pending=you.pending)
        welcome = Welcome(
            protocol=PROTOCOL_VERSION,
            now=now_ms(),
            you=standing,
            seq=room.seq,
            at=room.at,
            resumed=resumed,
            code=you.code,
        )
        if resumed:
            return msgspec.json.encode(welcome)
        # Thousands may arrive between two events, so the state is encoded once and spliced in.
        self._encoded_state = self._encoded_state or msgspec.json.encode(views.state_view(room))
        return msgspec.json.encode(welcome)[:-1] + b',"state":' + self._encoded_state + b"}"

    def _update_standings(self) -> None:
        tokens = [*self.room.holders, self.room.key_changer or ""]
        for viewer in set(self.audience.taking_part).union(*map(self.audience.with_token, tokens)):
            if (you := views.you_view(self.room, viewer.actor)) != viewer.you:
                viewer.you = you
                viewer.tell(you)
                self.audience.place(viewer)
                self.presence.changed_here()
