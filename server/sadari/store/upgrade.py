"""Adds what a snapshot from an older format lacks, as it is loaded. Nothing stored is changed."""

from sadari.room.events import RoundEnded, with_rows_claimed, with_scores
from sadari.room.state import Room
from sadari.store.format import Snapshot, read_round_index
from sadari.store.interface import Store
from sadari.store.log import events_between

FIRST_FORMAT_WITH_TOTALS = 3


async def room_in(snapshot: Snapshot, store: Store) -> Room:
    room = snapshot.room.load()
    return room if snapshot.v >= FIRST_FORMAT_WITH_TOTALS else await _with_totals(room, store)


async def _with_totals(room: Room, store: Store) -> Room:
    """Only the end of each round is read, so a room with long races takes no longer."""
    for data in (await store.rounds(room.id)).values():
        if (seq := read_round_index(data).ended_seq) > room.seq:
            break
        async for event in events_between(store, room.id, seq, seq):
            if isinstance(event, RoundEnded):
                room = with_scores(room, event.round)
    return with_rows_claimed(room, room.seats.values())
