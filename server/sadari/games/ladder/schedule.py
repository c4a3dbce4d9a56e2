"""Draws that are set for a time: once, or on chosen weekdays."""

from msgspec.structs import replace

from sadari.games.game import Unattended
from sadari.games.ladder import stored
from sadari.games.ladder.records import Schedule, SkippedDraw
from sadari.games.ladder.rules.calendar import Weekly
from sadari.games.ladder.setup import required_setup
from sadari.games.ladder.starting import start_scheduled
from sadari.room.decision import Decision, HostCommand
from sadari.room.state import Room
from sadari.rules.refusal import ErrorCode, Refusal, bad_message

DAY_MS = 86_400_000
# A draw that cannot start within this time is skipped.
MAX_DELAY_MS = 3_600_000
VISIT_EVERY_MS = DAY_MS
# Two weeks, counted from the last visit that may have gone unstored.
PAUSE_AFTER_MS = 14 * DAY_MS + VISIT_EVERY_MS


class SetSchedule(HostCommand, frozen=True, kw_only=True, tag="set_schedule"):
    """Once at `at`, in ms; or at `time` on `days` (1 is Monday) in an IANA `zone`. Neither clears it."""

    reads_text = False

    at: int | float | None = None
    time: str | None = None
    days: list[int | str] | str | None = None
    zone: str | None = None

    def decide(self, decision: Decision) -> None:
        state, schedule = stored.state_of(decision.room), self._read()
        due = _next_after(schedule, decision.now)
        if schedule:
            _check_time(decision, due)
            required_setup(decision)
        if (schedule, due, None) != (state.schedule, state.next_draw_at, state.skipped_draw):
            _set(decision, schedule, due, None, visited_at=decision.now)

    def _read(self) -> Schedule | None:
        if self.at is not None and (self.time or self.days or self.zone):
            raise bad_message("mixed", "A schedule takes `at`, or `time` with `days` and `zone`: not both.")
        if self.at is not None:
            return Schedule(at=int(self.at))
        if (self.time, self.days, self.zone) == (None, None, None):
            return None
        weekly = Weekly.read(self.time or "", self.days or (), self.zone or "")
        return Schedule(time=weekly.time, days=weekly.days, zone=weekly.zone)


def alarm(room: Room) -> int | None:
    """A draw waits for a running round, so then the room is woken only to give up."""
    due = stored.state_of(room).next_draw_at
    return due + MAX_DELAY_MS if due is not None and room.running else due


def wake(decision: Decision) -> None:
    """Run the draw that is due, skip it, or pause the schedule."""
    state = stored.state_of(decision.room)
    schedule, due = state.schedule, state.next_draw_at
    assert schedule is not None and due is not None
    if schedule.days and due - state.visited_at > PAUSE_AFTER_MS:
        # The next visitor ends the pause by arriving, so only the skip is left to tell them of it.
        _set(decision, replace(schedule, paused=True), None, SkippedDraw(due_at=due, reason="paused"))
        return
    # After a long outage, the latest occurrence may still be in time.
    following = _next_after(schedule, max(due, decision.now - MAX_DELAY_MS - 1))
    remaining = None if following is None else schedule
    attempt = Decision(decision.room, decision.actor, decision.inputs)
    _set(attempt, remaining, following, None)
    if reason := _obstacle(decision, due) or _try_to_start(attempt):
        _set(decision, remaining, following, SkippedDraw(due_at=due, reason=reason))
        return
    for event in attempt.events:
        decision.add(event)


def visit(decision: Decision) -> None:
    """Resume a paused schedule, or put off the pause of one that runs."""
    state = stored.state_of(decision.room)
    schedule = state.schedule
    if schedule and schedule.days and (schedule.paused or decision.now - state.visited_at >= VISIT_EVERY_MS):
        due = state.next_draw_at or _next_after(schedule, decision.now)
        _set(decision, replace(schedule, paused=False), due, state.skipped_draw, visited_at=decision.now)


def unattended(room: Room) -> Unattended:
    state = stored.state_of(room)
    if state.schedule is None or state.next_draw_at is None:
        return Unattended()
    return Unattended(len(state.schedule.days) * (PAUSE_AFTER_MS // (7 * DAY_MS)) + 1, state.visited_at)


def _next_after(schedule: Schedule | None, moment: int) -> int | None:
    if schedule and schedule.time and schedule.zone:
        return Weekly(schedule.time, schedule.days, schedule.zone).next_after(moment)
    return schedule.at if schedule and schedule.at is not None and schedule.at > moment else None


def _check_time(decision: Decision, due: int | None) -> None:
    days = decision.inputs.max_keep_days
    if due is None:
        raise bad_message("past", "That time has passed. `at` is in milliseconds since 1970.")
    if due + MAX_DELAY_MS > decision.now + days * DAY_MS:
        raise bad_message("too_far", f"That is too far ahead: this hub keeps a room for {days:,} days.")


def _obstacle(decision: Decision, due: int) -> str | None:
    """Why no draw can start now, whatever its set-up."""
    if decision.room.running:
        return "busy"
    if decision.now > due + MAX_DELAY_MS:
        return "late"
    return "full" if decision.inputs.is_full else None


def _try_to_start(attempt: Decision) -> str | None:
    """Start the draw, or say why it is skipped."""
    try:
        start_scheduled(attempt)
    except Refusal as refusal:
        if refusal.code is ErrorCode.TOO_FEW_PLAYERS:
            return "too_few"
        return "full" if refusal.params.get("what") == "rounds" else "setup"
    return None


def _set(
    decision: Decision,
    schedule: Schedule | None,
    due: int | None,
    skipped: SkippedDraw | None,
    visited_at: int | None = None,
) -> None:
    event = stored.ScheduleSet(
        **decision.stamp,
        schedule=schedule,
        next_draw_at=due,
        skipped_draw=skipped,
        visited_at=visited_at or stored.state_of(decision.room).visited_at,
    )
    decision.add(event)
