"""Reads a room's past from the store: pages of events, and rounds."""

import msgspec

from sadari.live.formats import RoundMark, read_round_mark
from sadari.live.log import LogChanged, events_between
from sadari.protocol.http import EventPage, RoundList
from sadari.protocol.views import event_view, record_view, summary_view
from sadari.room.events import RoundEnded
from sadari.room.state import Room
from sadari.rules.records import Round
from sadari.rules.refusal import ErrorCode, Refusal
from sadari.store.interface import Store

PAGE_EVENTS = 250
PAGE_BYTES = 1 << 20


async def event_page(store: Store, room: Room, after: int) -> EventPage:
    if after >= room.seq:
        return EventPage(events=[], more=False)
    last = min(room.seq, after + PAGE_EVENTS)
    events, size = [], 0
    async for event in events_between(store, room.id, after + 1, last):
        events.append(event_view(event))
        if (size := size + len(msgspec.json.encode(events[-1]))) > PAGE_BYTES:
            last = event.seq
            break
    return EventPage(events=events, more=last < room.seq)


async def round_list(store: Store, room: Room, room_life_s: int) -> RoundList:
    ended = {number: read_round_mark(data).summary for number, data in (await store.rounds(room.id)).items()}
    running = [summary_view(room.running)] if room.running and room.rounds not in ended else []
    return RoundList(rounds=[*ended.values(), *running], expires_at=room.at + room_life_s * 1000)


async def find_round(store: Store, room: Room, number: int) -> Round | RoundMark:
    """The running round itself, or where an ended one lies."""
    if room.running and number == room.rounds:
        return room.running
    data = await store.round(room.id, number) if 1 <= number <= room.rounds else None
    if data is None:
        raise Refusal(ErrorCode.NOT_FOUND, f"There is no such round: this room has had {room.rounds}.")
    return read_round_mark(data)


async def read_record(store: Store, room_id: str, mark: RoundMark) -> Round:
    first = mark.started_seq if mark.summary.game == "bridge" else mark.ended_seq
    events = [event async for event in events_between(store, room_id, first, mark.ended_seq)]
    if not events or not isinstance(events[-1], RoundEnded):
        raise LogChanged
    return record_view(events[-1].round, events)
