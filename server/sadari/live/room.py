"""A room on this worker: it joins the committer to the stage, and keeps the room's timers."""

import asyncio
import time
from collections.abc import Callable, Sequence

import msgspec

from sadari.live.committer import Committer
from sadari.live.notices import Farewell, GiveWay, HeadCount, LongNameRefused, read_notice
from sadari.live.services import Services
from sadari.live.stage import Stage
from sadari.protocol.messages import Availability, Bookmark, CloseCode, LongNameTried
from sadari.room.deadlines import next_deadline
from sadari.room.events import Event
from sadari.room.refusals import no_such_room
from sadari.room.state import Room
from sadari.store.clock import now_ms

# Pub/sub is only a hint, so a room that has heard nothing for this long reads its log.
QUIET_CHECK_S = 5
CODE_RENEWAL_S = 60
# A room with nobody here stays loaded for a deadline this near. A later one is met by whoever loads it.
AWAITED_DEADLINE_MS = 15 * 60_000


class LiveRoom:
    def __init__(self, room_id: str, services: Services, forget: Callable[["LiveRoom"], None]) -> None:
        self.id = room_id
        self.committer = Committer(room_id, services, self)
        self.used_at = time.monotonic()
        self._services = services
        self._forget = forget
        self._stage: Stage | None = None
        self._deadline: int | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._code_held_at = -float("inf")

    async def stage_for(self, after: Bookmark | None) -> Stage:
        """The stage, caught up, with the history that a resume needs. Admit the viewer at once."""
        await self.committer.current()
        if self._stage and after:
            await self._stage.reach_back(after.seq)
        if self._stage is None:
            raise no_such_room()
        return self._stage

    def keep_code(self) -> None:
        """The host is here, so the code can be typed for another spell. This also repairs the index."""
        if self._stage:
            self._code_held_at = time.monotonic()
            self._services.spawn(self._services.hold_code(self._stage.room.code, self.id))

    def report_long_name(self) -> None:
        notice = msgspec.json.encode(LongNameRefused())
        self.on_notice(notice)
        self._services.spawn(self._services.store.announce(self.id, notice))

    def maintain(self, now: float, idle_s: float) -> None:
        """Called about once a second."""
        replica, stage = self.committer.replica, self._stage
        due_in_ms = float("inf") if self._deadline is None else self._deadline - now_ms()
        unsettled = replica.lost_at is not None or due_in_ms <= 0
        if (stage and stage.audience) or self.committer.busy or unsettled or due_in_ms < AWAITED_DEADLINE_MS:
            self.used_at = now
        elif now - self.used_at >= idle_s:
            self._unload()
            return
        if stage is None:
            return
        if unsettled or not replica.available or now - replica.confirmed_at > QUIET_CHECK_S:
            self.committer.refresh()
        if (
            now - self._code_held_at > min(CODE_RENEWAL_S, self._services.limits.code_life_s / 4)
            and stage.hosts
        ):
            self.keep_code()
        stage.presence.maintain(now)

    # What the committer reports.

    def on_loaded(self, room: Room) -> None:
        if self._stage:
            self._stage.close(CloseCode.START_AGAIN)
        else:
            self._services.store.listen(self.id, self)
        self._stage = Stage(room, self._services)
        self._set_alarm(next_deadline(room))

    def on_events(self, events: Sequence[Event], room: Room) -> None:
        if self._stage is None:
            return
        if room.code != self._stage.room.code:
            self._services.spawn(self._services.store.release_code(self._stage.room.code, self.id))
        self._stage.show(events, room)
        self._set_alarm(next_deadline(room))

    def on_availability(self, available: bool) -> None:
        if self._stage:
            self._stage.audience.broadcast(Availability(available=available))

    def on_gone(self) -> None:
        if self._stage:
            self._stage.close(CloseCode.NO_SUCH_ROOM)
        self._unload()

    # What the store reports.

    def on_change(self) -> None:
        self.committer.refresh()

    def on_notice(self, notice: bytes) -> None:
        if (stage := self._stage) is None:
            return
        match read_notice(notice):
            case HeadCount() as count:
                stage.presence.heard(count)
            case LongNameRefused():
                stage.tell_hosts(LongNameTried())
            case GiveWay(seconds=seconds):
                self.committer.rest(seconds)
            case Farewell(events=events):
                if events[0].seq == stage.history.seq + 1:
                    stage.history.append(events)
                self.on_gone()

    def _set_alarm(self, deadline: int | None) -> None:
        if deadline == self._deadline:
            return
        if self._alarm:
            self._alarm.cancel()
        self._deadline, self._alarm = deadline, None
        if deadline is not None:
            # The loop's timers may fire a millisecond early by the wall clock.
            delay_s = (deadline + 2 - now_ms()) / 1000
            self._alarm = asyncio.get_running_loop().call_later(delay_s, self.committer.refresh)

    def _unload(self) -> None:
        if self._stage:
            self._services.store.unlisten(self.id)
        self._stage = None
        self._set_alarm(None)
        self._forget(self)
