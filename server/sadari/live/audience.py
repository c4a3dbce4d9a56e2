"""Fan-out. A quiet room sends at once, and a busy one an array a tick; nothing is dropped or merged."""

import asyncio
from collections.abc import Callable, Iterator

import msgspec

from sadari.live.history import as_array
from sadari.live.services import Services
from sadari.live.viewer import Viewer
from sadari.protocol.messages import ServerMessage

PLAYER_TICK_S = 0.010
SPECTATOR_TICK_S = 0.025
WRITES_BETWEEN_YIELDS = 64


class Tier:
    """Viewers who are written to together."""

    def __init__(self, tick_s: float, services: Services) -> None:
        self.viewers: set[Viewer] = set()
        self._tick_s = tick_s
        self._services = services
        self._has_news = self._sending = False

    def wake(self) -> None:
        self._has_news = True
        if self.viewers and not self._sending:
            self._sending = True
            self._services.spawn(self._send())

    async def _send(self) -> None:
        clock = asyncio.get_running_loop().time
        while self._has_news:
            self._has_news, next_tick = False, clock() + self._tick_s
            await _for_each(list(self.viewers), Viewer.catch_up)
            await asyncio.sleep(next_tick - clock())
        self._sending = False


class Audience:
    """Those who take part (players, applicants and hosts) are written to first, and more often."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._players = Tier(PLAYER_TICK_S, services)
        self._spectators = Tier(SPECTATOR_TICK_S, services)
        self._by_token: dict[str | None, set[Viewer]] = {}

    def __len__(self) -> int:
        return len(self._players.viewers) + len(self._spectators.viewers)

    def __iter__(self) -> Iterator[Viewer]:
        return iter([*self._players.viewers, *self._spectators.viewers])

    @property
    def taking_part(self) -> set[Viewer]:
        return self._players.viewers

    def with_token(self, token: str) -> set[Viewer]:
        return self._by_token.get(token, set())

    def place(self, viewer: Viewer) -> None:
        """Add a viewer who is up to date, or move one whose `you` has changed."""
        self.remove(viewer)
        takes_part = viewer.you.player or viewer.you.host or viewer.you.pending
        (self._players if takes_part else self._spectators).viewers.add(viewer)
        self._by_token.setdefault(viewer.actor.token, set()).add(viewer)

    def remove(self, viewer: Viewer) -> None:
        self._players.viewers.discard(viewer)
        self._spectators.viewers.discard(viewer)
        tabs = self._by_token.get(viewer.actor.token, set())
        tabs.discard(viewer)
        if not tabs:
            self._by_token.pop(viewer.actor.token, None)

    def wake(self) -> None:
        """The history has new events."""
        self._players.wake()
        self._spectators.wake()

    def broadcast(self, message: ServerMessage) -> None:
        """Send something that is outside the sequence."""
        payload = as_array([msgspec.json.encode(message)])
        self._services.spawn(_for_each(list(self), lambda viewer: viewer.outlet.write(payload)))


async def _for_each(viewers: list[Viewer], write: Callable[[Viewer], None]) -> None:
    """Commands get a turn between slices, so a large audience does not delay the racers."""
    for start in range(0, len(viewers), WRITES_BETWEEN_YIELDS):
        if start:
            await asyncio.sleep(0)
        for viewer in viewers[start : start + WRITES_BETWEEN_YIELDS]:
            write(viewer)
