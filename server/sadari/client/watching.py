"""What anyone with a room's link can do."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import TypeVar, cast

from sadari.client.connection import Connection
from sadari.client.http import decoded, fetch_record
from sadari.client.sender import Sender
from sadari.protocol.events import Event, RoomDeleted
from sadari.protocol.http import RoomSnapshot
from sadari.protocol.state import State
from sadari.rules.records import BridgeRound, LadderRound, Round
from sadari.rules.refusal import ErrorCode, Refusal

Game = TypeVar("Game", LadderRound, BridgeRound)


class Watching:
    def __init__(self, connection: Connection, sender: Sender) -> None:
        self._connection = connection
        self._mirror = connection.mirror
        self._send = sender.send
        self._timeout_s = sender.timeout_s

    @property
    def state(self) -> State:
        """The room now. It is immutable: read the property again for news."""
        return self._mirror.state

    @property
    def connected(self) -> bool:
        return self._connection.socket is not None

    @property
    def online(self) -> tuple[str, ...]:
        """The ids of the players who have the room open, as of about a second ago."""
        return self._mirror.online

    @property
    def link(self) -> str:
        """Lets anyone watch, and nobody join."""
        return self._connection.link.page

    def round_link(self, number: int | None = None) -> str:
        """The page of a round, by default the latest."""
        return self._connection.link.to_round(number or self._latest())

    async def record(self, number: int | None = None) -> Round:
        """A round, by default the latest. Once it has ended, this is what `verify` takes."""
        link = self._connection.link
        return decoded(await fetch_record(link, number or self._latest()), cast(type[Round], Round), link.hub)

    async def events(self) -> AsyncIterator[Event | RoomSnapshot]:
        """A snapshot, then each event once and in order, until the room is deleted.

        Another snapshot stands in for events that were missed, or that went unread for too long. All
        iterators of a client share one queue. `state` may be ahead of it.
        """
        while True:
            event = (await self._connection.until(lambda: self._mirror.unread)).popleft()
            yield event
            if isinstance(event, RoomDeleted):
                return

    async def wait_for(self, condition: Callable[[State], object]) -> State:
        """The state, once `condition` holds. Events come in batches, so it may miss a brief state."""
        return await self._connection.until(lambda: self.state if condition(self.state) else None)

    async def _settle(self, condition: Callable[[State], object]) -> None:
        """Wait for what follows an `ack`. The command has succeeded, so this gives up quietly."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.wait_for(condition), self._timeout_s)

    def _rounds(self) -> int:
        return self.state.round.number if self.state.round else 0

    def _latest(self) -> int:
        if self.state.round is None:
            raise Refusal(ErrorCode.WRONG_PHASE, "The room has had no round yet.", {"reason": "no_round"})
        return self.state.round.number

    async def _round(self, number: int, game: type[Game]) -> Game:
        """The round that a command was for. Another host may have started the next one since."""
        round = self.state.round if number == self._rounds() else await self.record(number)
        if not isinstance(round, game):
            message = f"Round {number} is of the other game."
            raise Refusal(ErrorCode.WRONG_PHASE, message, {"reason": "other_round"})
        return round
