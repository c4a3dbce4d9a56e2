"""What the log keeps of a ladder. A field here reaches no viewer until `records.py` declares it too."""

from itertools import chain

from msgspec.structs import replace

from sadari.games.ladder import records
from sadari.games.ladder.rules import outcome
from sadari.games.ladder.rules.draw import follow
from sadari.room.events import GameEvent, with_note
from sadari.room.state import Note, Room, Secret
from sadari.rules.records import Pick, Score, StateChange

_Shown = records.RungAdded | records.Revealed | records.Looked


class Round(records.LadderRound, frozen=True, kw_only=True):
    """A ladder round with what viewers do not get: `lookers` has the device that last looked at a seat."""

    lookers: tuple[tuple[str, str], ...] = ()

    def scores(self, setup: object) -> list[Score]:
        return outcome.scores(outcome.with_inferred_fill(self, setup))


class State(records.LadderState, frozen=True, kw_only=True):
    """`picked_people` has the `person_key` of each of `picked`. `visited_at` is kept for a schedule."""

    picked_people: tuple[str, ...] = ()
    visited_at: int = 0


def state_of(room: Room) -> State:
    state = room.game_states.get("ladder")
    return state if isinstance(state, State) else _FIRST_STATE


def setup_of(room: Room) -> records.LadderSetup | None:
    setup = room.setups.get("ladder")
    return setup if isinstance(setup, records.LadderSetup) else None


_FIRST_STATE = State()


class LadderSecret(Secret, frozen=True, kw_only=True):
    """`slots` gives, for each column, the index of the result under it. With a beacon it is empty."""

    slots: tuple[int, ...]


class LadderSet(GameEvent, frozen=True, kw_only=True, tag="ladder_set"):
    shown_as = records.LadderSet

    ladder: records.LadderSetup

    def apply(self, room: Room) -> Room:
        # A rule follows its person to a new seat, even if they have yet to play.
        ruled = (*chain(*self.ladder.apart), *(player for player, _ in self.ladder.never))
        names = {player: room.seats[player].name for player in ruled if player in room.seats}
        return replace(room, setups=room.setups | {"ladder": self.ladder}, totals=room.totals.tracking(names))


class _Play(GameEvent, frozen=True, kw_only=True):
    def apply(self, room: Room) -> Room:
        event = self.view()
        if not isinstance(room.round, Round) or not isinstance(event, _Shown):
            raise ValueError(f"Event {self.seq} does not belong to the room's round.")
        return replace(room, round=follow(room.round, event))


class RungAdded(_Play, frozen=True, kw_only=True, tag="rung_added"):
    shown_as = records.RungAdded

    rung: records.ExtraRung
    fingerprint: str
    rungs_close_at: int

    def view(self) -> records.RungAdded:
        return records.RungAdded(
            seq=self.seq,
            at=self.at,
            player=self.rung.player,
            row=self.rung.row,
            gap=self.rung.gap,
            fingerprint=self.fingerprint,
            rungs_close_at=self.rungs_close_at,
        )


class Revealed(_Play, frozen=True, kw_only=True, tag="revealed"):
    shown_as = records.Revealed

    outcomes: tuple[records.Outcome, ...]
    by_result: bool = False


class Looked(_Play, frozen=True, kw_only=True, tag="looked"):
    shown_as = records.Looked

    player: str
    what: records.LookKind
    token: str | None = None

    def apply(self, room: Room) -> Room:
        room = super().apply(room)
        if not self.token or not isinstance(room.round, Round):
            return room
        lookers = dict(room.round.lookers) | {self.player: self.token}
        return replace(room, round=replace(room.round, lookers=tuple(lookers.items())))


class _Change(GameEvent, frozen=True, kw_only=True):
    def apply(self, room: Room) -> Room:
        return self.changed(room)

    def changed(self, room: Room, **private: object) -> Room:
        event, state = self.view(), state_of(room)
        assert isinstance(event, StateChange)
        state = replace(state, **event.changes(state), **private)
        return replace(room, game_states=room.game_states | {"ladder": state})


class LanePicked(_Change, frozen=True, kw_only=True, tag="lane_picked"):
    shown_as = records.LanePicked

    player: str
    lane: int | None


class PickedSet(_Change, frozen=True, kw_only=True, tag="picked_set"):
    shown_as = records.PickedSet

    picked: tuple[str, ...]
    people: tuple[str, ...]

    def apply(self, room: Room) -> Room:
        return self.changed(room, picked_people=self.people)


class LastPicked(_Change, frozen=True, kw_only=True, tag="last_picked"):
    """It was certain, so it adds as much to what chance would give as to the count."""

    shown_as = records.LastPicked

    last_pick: records.LastPick

    def apply(self, room: Room) -> Room:
        last, score = self.last_pick, Score(rounds=1, picked=1, expected_picked=1)
        rows = zip(last.players, last.names, last.results, strict=True)
        picks = [Pick(player=player, name=name, result=result) for player, name, result in rows]
        totals = room.totals.plus((pick.player, pick.name, score) for pick in picks)
        note = replace(_note("last_pick", self.at, room), picks=outcome.noted(picks))
        return with_note(replace(self.changed(room), totals=totals), note)


class ScheduleSet(_Change, frozen=True, kw_only=True, tag="schedule_set"):
    shown_as = records.ScheduleSet

    schedule: records.Schedule | None
    next_draw_at: int | None
    skipped_draw: records.SkippedDraw | None
    visited_at: int

    def apply(self, room: Room) -> Room:
        if (skipped := self.skipped_draw) and skipped != state_of(room).skipped_draw:
            room = with_note(room, replace(_note("skipped", skipped.due_at, room), reason=skipped.reason))
        return self.changed(room, visited_at=self.visited_at)


class LobbyCleared(_Change, frozen=True, kw_only=True, tag="lobby_cleared"):
    shown_as = records.LobbyCleared


EVENTS = (
    LadderSet,
    RungAdded,
    Revealed,
    Looked,
    LanePicked,
    PickedSet,
    LastPicked,
    ScheduleSet,
    LobbyCleared,
)


def _note(kind: str, at: int, room: Room) -> Note:
    setup = setup_of(room)
    return Note(
        kind=kind, at=at, after_round=room.rounds, label=outcome.clipped(setup.label if setup else "")
    )
