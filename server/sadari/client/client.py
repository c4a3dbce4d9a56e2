"""`Client`: all that a spectator, a player and a host can read and do."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from secrets import token_urlsafe
from typing import Literal, cast

import msgspec

from sadari.client.connection import Connection
from sadari.client.http import decoded, fetch_record, fetch_totals
from sadari.client.sender import Sender
from sadari.games.bridge import commands as bridge
from sadari.games.bridge.records import BridgeRound, Racer
from sadari.games.bridge.rules.race import racer_of
from sadari.games.bridge.series import EndSeries
from sadari.games.bridge.starting import StartBridge
from sadari.games.engine import EndRound, SupplyBeacon
from sadari.games.ladder import lanes, no_repeats, revealing, schedule, setup, starting
from sadari.games.ladder.records import LadderRound, Outcome
from sadari.games.ladder.rules.bill import Bill
from sadari.games.ladder.secret import Peek
from sadari.games.registry import Round
from sadari.protocol.events import Event, RoomDeleted
from sadari.protocol.http import RoomSnapshot
from sadari.protocol.messages import CHEERS, Back, Cheer
from sadari.protocol.state import State
from sadari.protocol.totals import RoomTotals
from sadari.room import seats, settings
from sadari.room.decision import Command
from sadari.room.rounds import GameRound
from sadari.room.state import Settings
from sadari.rules.names import EVERYONE, Participants
from sadari.rules.refusal import ErrorCode, Refusal


class Client:
    """One connection to a room, from `connect` or `create_room`.

    A command returns once it is stored and shows in `state`, or raises `Refusal`. Players are named by id.
    """

    def __init__(self, connection: Connection, sender: Sender) -> None:
        self._connection = connection
        self._mirror = connection.mirror
        self._send = sender.send
        self._timeout_s = sender.timeout_s

    # For anyone with the link.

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

    async def totals(self) -> RoomTotals:
        """How often each person was picked or won, over the finished rounds."""
        return await fetch_totals(self._connection.link)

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

    @property
    def backers(self) -> dict[str, int]:
        """How many sockets back each player of the running round, as of about a second ago."""
        return dict(self._mirror.backers)

    @property
    def cheers(self) -> dict[str, int]:
        """How often each emoji has been cheered while this client was connected."""
        return dict(self._mirror.cheers)

    async def cheer(self, emoji: str = CHEERS[0]) -> None:
        """Cheer with one of 👏 🔥 😱 😂 🎉. The hub confirms none, and counts five a second."""
        if emoji not in CHEERS:
            raise Refusal(ErrorCode.BAD_MESSAGE, f"A cheer is one of {' '.join(CHEERS)}, not {emoji!r}.")
        await self._connection.tell(Cheer(emoji=emoji))

    async def back(self, player: str | None) -> None:
        """Back a player of the running round, or nobody. The hub does not confirm it."""
        round = self.state.round
        if player is not None and (round is None or round.ended_at or player not in round.players):
            raise Refusal(ErrorCode.NOT_FOUND, f"{player!r} is not the id of a player in a running round.")
        await self._connection.tell(Back(player=player, round=round.number if round else None))

    # For a player.

    @property
    def token(self) -> str:
        """Keep it to come back to the same seat. It is a secret."""
        return self._connection.token

    @property
    def player(self) -> str | None:
        """This client's id among the players, if it has a seat."""
        return self._mirror.you.player

    @property
    def racer(self) -> Racer | None:
        """Where this client stands in the latest round, if that is a bridge and it takes part."""
        round, player = self.state.round, self.player
        return racer_of(round, player) if isinstance(round, BridgeRound) and player in round.players else None

    async def join(
        self, name: str, code: str | None = None, *, claim: bool = False, seat_key: str = ""
    ) -> str:
        """Take a seat and return its id. The code defaults to the host's, or the one in the invitation.

        `claim` takes over a name that the host added, and `seat_key` a reserved one, with no code.
        While a name awaits approval, `player` is None.
        """
        code = code or self._mirror.you.code or self._connection.link.code or ""
        if not (code or seat_key):
            raise Refusal(ErrorCode.WRONG_CODE, "Joining needs the room's code, or a link with #code= in it.")
        invite = self._mirror.you.invite or self._connection.link.invite
        player = (
            await self._send(seats.Join, code=code, name=name, claim=claim, invite=invite, seat_key=seat_key)
        ).player
        assert player is not None
        await self._settle(lambda state: self.player or all(seat.id != player for seat in state.players))
        await self._settle(lambda _: self._mirror.contribution in (None, self._mirror.contributed))
        return player

    async def leave(self) -> None:
        await self._send(seats.Leave)

    async def sit_out(self, player: str | None = None, *, out: bool = True) -> None:
        """Keep a seat out of rounds, or let it back in. Only a host names another player."""
        await self._send(seats.SitOut, player=player, out=out)

    async def pick_lane(self, lane: int | None) -> None:
        """Choose where to stand in the next draw, counting from 0."""
        await self._send(lanes.PickLane, lane=lane)

    async def add_rung(self, row: int, gap: int) -> None:
        await self._send(revealing.AddRung, round=self._latest(), row=row, gap=gap)

    async def reveal(self, who: str = EVERYONE, *, skip_rungs: bool = False) -> tuple[Outcome, ...]:
        """The outcomes of a name, names with commas, or `all`. A player may reveal only their own."""
        number = self._latest()
        await self._send(revealing.Reveal, round=number, who=who, skip_rungs=skip_rungs)
        round = await self._round(number, LadderRound)
        outcomes = {outcome.player: outcome for outcome in round.outcomes}
        return tuple(outcomes[round.players[lane]] for lane in Participants(round.names).select(who))

    async def peek(self, player: str | None = None) -> Outcome:
        """One's own result in a secret draw. A host may name a seat with no device, and everyone is told."""
        return msgspec.convert((await self._send(Peek, round=self._latest(), player=player)).outcome, Outcome)

    async def supply_beacon(self, signature: str) -> None:
        """Hand in the signature that a public draw awaits. It needs no seat."""
        await self._send(SupplyBeacon, round=self._latest(), signature=signature)

    async def move(self, direction: str) -> Racer:
        """Step on `U` or `D`. It waits out the countdown and the step interval.

        In survival it returns once the choice is stored, which may be before the glass breaks.
        """
        racer = self._racing()
        return await self._act(bridge.Move, direction=direction, attempt=racer.attempt, step=racer.position)

    async def retry(self) -> Racer:
        return await self._act(bridge.Retry, attempt=self._racing().attempt)

    async def quit(self) -> Racer:
        """Give up this round. The seat stays."""
        return await self._act(bridge.QuitRound)

    # For a host.

    @property
    def host_key(self) -> str | None:
        """Keep it to come back as the host. It is a secret."""
        return self._connection.host_key

    @property
    def code(self) -> str | None:
        """The join code, which only hosts are told."""
        return self._mirror.you.code

    @property
    def invitation(self) -> str:
        """The link with the join code in it."""
        if self.code is None:
            raise Refusal(ErrorCode.FORBIDDEN, "Only the host can invite.", {"reason": "host"})
        return f"{self.link}#code={self.code}&invite={self._mirror.you.invite or ''}"

    @property
    def applicants(self) -> dict[str, str]:
        """The names that await the host's approval, by player id."""
        return {applicant.player: applicant.name for applicant in self._mirror.applicants}

    async def add_players(self, names: str | Sequence[str], *, number_duplicates: bool = False) -> None:
        await self._send(seats.AddPlayers, names=names, number_duplicates=number_duplicates)

    async def approve_player(self, player: str) -> None:
        await self._send(seats.ApprovePlayer, player=player)

    async def remove_player(self, player: str) -> None:
        await self._send(seats.RemovePlayer, player=player)

    async def remove_players(self, players: Sequence[str], *, hide: bool = False) -> None:
        """Take players off the list. `hide` also masks their names, even if they have already left."""
        await self._send(seats.RemovePlayers, players=players, hide=hide)

    async def rename_player(self, player: str, name: str) -> None:
        await self._send(seats.RenamePlayer, player=player, name=name)

    async def release_seat(self, player: str) -> None:
        await self._send(seats.ReleaseSeat, player=player)

    async def reserve_seats(
        self, players: Sequence[str], *, reserved: bool = True, renew: bool = False
    ) -> dict[str, str]:
        """Each seat's `seat_key`. From now on only that claims it."""
        ack = await self._send(seats.ReserveSeats, players=players, reserved=reserved, renew=renew)
        return ack.seat_keys or {}

    async def order_players(self, players: Sequence[str]) -> None:
        await self._send(seats.OrderPlayers, players=players)

    async def set_room(self, **changes: str | int | None) -> None:
        """Change settings, by their names in `state`. Those that are left out stay as they are."""
        if unknown := changes.keys() - set(Settings.__struct_fields__):
            raise TypeError(f"set_room() got an unexpected keyword argument {unknown.pop()!r}")
        await self._send(settings.SetRoom, **changes)

    async def change_code(self) -> None:
        old = self.code
        await self._send(settings.ChangeCode)
        await self._settle(lambda _: self.code != old)

    async def change_host_key(self) -> None:
        """Every other host loses their rights. The new key is in `host_key`."""
        new = self._connection.next_host_key = token_urlsafe(24)
        await self._send(settings.ChangeHostKey, host_key=new)
        self._connection.host_key, self._connection.next_host_key = new, None

    async def delete_room(self) -> None:
        try:
            await self._send(settings.DeleteRoom)
        except Refusal as refusal:
            # If the `ack` was lost, the resend finds the room gone.
            if refusal.code is not ErrorCode.NOT_FOUND:
                raise

    async def set_ladder(
        self,
        results: str | Sequence[str],
        height: int | Literal["auto"],
        *,
        mode: Literal["fair", "classic"] = "fair",
        fill: Literal["none", "last", "cycle", "numbers", "names"] = "none",
        rung_window_s: int = 0,
        label: str = "",
        no_repeats: bool = False,
        bill: Bill | None = None,
        group_size: int | None = None,
        apart: Sequence[tuple[str, str]] = (),
        never: Sequence[tuple[str, str]] = (),
        secret: bool = False,
    ) -> None:
        await self._send(
            setup.SetLadder,
            results=results,
            height=height,
            mode=mode,
            fill=fill,
            rung_window_s=rung_window_s,
            label=label,
            no_repeats=no_repeats,
            bill=bill,
            group_size=group_size,
            apart=apart,
            never=never,
            secret=secret,
        )

    async def start_ladder(
        self,
        *,
        players: Sequence[str] | None = None,
        auto_reveal: bool = False,
        start_over: bool = False,
        replace: str | None = None,
        beacon_at: int | None = None,
    ) -> LadderRound:
        """With the room's `members_start`, any player may. `replace` draws one winner's result again."""
        number = self._rounds() + 1
        await self._send(
            starting.StartLadder,
            round=number,
            players=players,
            auto_reveal=auto_reveal,
            start_over=start_over,
            replace=replace,
            beacon_at=beacon_at,
        )
        return await self._round(number, LadderRound)

    async def set_picked(self, players: Sequence[str]) -> None:
        await self._send(no_repeats.SetPicked, players=players)

    async def reset_picked(self) -> None:
        await self._send(no_repeats.ResetPicked)

    async def pick_last(self) -> None:
        """Under `no_repeats`, pick the last ones left with no ladder. They are in `state.last_pick`."""
        await self._send(no_repeats.PickLast)

    async def set_schedule(
        self,
        at: datetime | int | None = None,
        *,
        time: str | None = None,
        days: Sequence[int | str] | None = None,
        zone: str | None = None,
    ) -> None:
        """Draw once at `at` (a number is in ms), or at `time` on `days` in `zone`. Neither clears it."""
        at_ms = round(at.timestamp() * 1000) if isinstance(at, datetime) else at
        await self._send(schedule.SetSchedule, at=at_ms, time=time, days=days, zone=zone)

    async def start_bridge(
        self,
        length: int,
        *,
        mode: Literal["race", "relay", "survival"] = "race",
        countdown_s: int = 3,
        step_interval_ms: int = 250,
        time_limit_s: int = 600,
        turn_limit_s: int = 20,
        players: Sequence[str] | None = None,
        finish_window_s: int | None = None,
        lives: int = 1,
        series: int | None = None,
    ) -> BridgeRound:
        number = self._rounds() + 1
        await self._send(
            StartBridge,
            round=number,
            length=length,
            mode=mode,
            countdown_s=countdown_s,
            step_interval_ms=step_interval_ms,
            time_limit_s=time_limit_s,
            turn_limit_s=turn_limit_s,
            players=players,
            finish_window_s=finish_window_s,
            lives=lives,
            series=series,
        )
        return await self._round(number, BridgeRound)

    async def end_series(self) -> None:
        """Make the present table of `state.series` the final one."""
        await self._send(EndSeries)

    async def end_round(self) -> None:
        await self._send(EndRound, round=self._latest())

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

    async def _round(self, number: int, game: type[GameRound]) -> GameRound:
        """The round that a command was for. Another host may have started the next one since."""
        round = self.state.round if number == self._rounds() else await self.record(number)
        if not isinstance(round, game):
            message = f"Round {number} is of another game."
            raise Refusal(ErrorCode.WRONG_PHASE, message, {"reason": "other_round"})
        return round

    async def _act(self, kind: type[Command], **fields: object) -> Racer:
        player, number = self._racing().player, self._latest()
        await self._send(kind, round=number, **fields)
        return racer_of(await self._round(number, BridgeRound), player)

    def _racing(self) -> Racer:
        if self.racer is None:
            raise Refusal(ErrorCode.FORBIDDEN, "You are not in a race.", {"reason": "racer"})
        return self.racer
