"""Fan-out. A quiet room sends at once, and a busy one an array a tick; no event is dropped or merged."""

import asyncio
from collections.abc import Iterator, KeysView
from time import monotonic

from sadari.live.history import History
from sadari.live.viewer import Viewer
from sadari.protocol.messages import ServerMessage

PLAYER_TICK_S = 0.010
SPECTATOR_TICK_S = 0.025
WRITES_BETWEEN_YIELDS = 128


class Tier:
    """Viewers who are written to together, in sweeps.

    Each gets all that is new when its own turn comes, so an event waits for one sweep at most, not for two.
    """

    def __init__(self, tick_s: float) -> None:
        self.viewers: dict[Viewer, None] = {}
        self._tick_s = tick_s
        self._next_tick = 0.0
        self._has_news = self._sweeping = False

    def wake(self) -> None:
        self._has_news = True
        if self.viewers and not self._sweeping:
            self._sweeping = True
            asyncio.get_running_loop().call_later(self._next_tick - monotonic(), self._begin_sweep)

    def _begin_sweep(self) -> None:
        self._has_news, self._next_tick = False, monotonic() + self._tick_s
        self._sweep(list(self.viewers), 0)

    def _sweep(self, viewers: list[Viewer], start: int) -> None:
        """Commands get a turn between slices, so a large audience does not delay the racers."""
        end = start + WRITES_BETWEEN_YIELDS
        for viewer in viewers[start:end]:
            viewer.catch_up()
        if end < len(viewers):
            asyncio.get_running_loop().call_soon(self._sweep, viewers, end)
            return
        self._sweeping = False
        if self._has_news:
            self.wake()


class Audience:
    """Those who take part (players, applicants and hosts) are written to first, and more often."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._players = Tier(PLAYER_TICK_S)
        self._spectators = Tier(SPECTATOR_TICK_S)
        self._by_token: dict[str | None, set[Viewer]] = {}

    def __len__(self) -> int:
        return len(self._players.viewers) + len(self._spectators.viewers)

    def __iter__(self) -> Iterator[Viewer]:
        return iter([*self._players.viewers, *self._spectators.viewers])

    @property
    def taking_part(self) -> KeysView[Viewer]:
        return self._players.viewers.keys()

    def with_token(self, token: str) -> set[Viewer]:
        return self._by_token.get(token, set())

    def place(self, viewer: Viewer) -> None:
        """Add a viewer who is up to date, or move one whose `you` has changed."""
        self.remove(viewer)
        takes_part = viewer.you.player or viewer.you.host or viewer.you.pending
        (self._players if takes_part else self._spectators).viewers[viewer] = None
        self._by_token.setdefault(viewer.actor.token, set()).add(viewer)

    def remove(self, viewer: Viewer) -> None:
        self._players.viewers.pop(viewer, None)
        self._spectators.viewers.pop(viewer, None)
        tabs = self._by_token.get(viewer.actor.token, set())
        tabs.discard(viewer)
        if not tabs:
            self._by_token.pop(viewer.actor.token, None)

    def wake(self) -> None:
        """The history has new events."""
        self._players.wake()
        self._spectators.wake()

    def broadcast(self, message: ServerMessage) -> None:
        """Send something that is outside the sequence. It shares a write with any new events."""
        self._history.post(message)
        self.wake()
