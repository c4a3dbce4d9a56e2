"""A field that is added to something stored reaches no viewer."""

import msgspec
import pytest
from msgspec.structs import asdict, replace

from sadari.protocol import views
from sadari.room.events import GameEvent, RoundEnded, RoundStarted
from tests.support.table import Table, record_of


def with_new_field(value):
    """A copy in which this object, and every object inside it, has one more field."""
    if isinstance(value, tuple):
        return tuple(map(with_new_field, value))
    if not isinstance(value, msgspec.Struct):
        return value
    wider = msgspec.defstruct("Wider", [("added", str)], bases=(type(value),), kw_only=True)
    return wider(**{name: with_new_field(field) for name, field in asdict(value).items()}, added="SECRET")


def play_ladder(table):
    table.host("set_ladder", results="x,y", height=3)
    table.host("start_ladder")
    table.host("reveal", players=["p1"])


def play_relay(table):
    table.host("start_bridge", length=3, mode="relay", countdown_s=0)
    walker = table.room.round.relay.turn
    table.step(walker, safe=False)
    table.play(walker, "retry", attempt=1)
    table.play(walker, "quit")


@pytest.mark.parametrize("play", [play_ladder, play_relay])
def test_a_new_field_of_a_round_an_event_or_a_set_up_is_private(play):
    table = Table("a", "b")
    play(table)
    setups = {name: with_new_field(setup) for name, setup in table.room.setups.items()}
    room = replace(table.room, round=with_new_field(table.room.round), setups=setups)
    table.host("end_round")
    events = [with_new_field(e) for e in table.log if isinstance(e, GameEvent | RoundStarted | RoundEnded)]
    assert all(b"SECRET" in msgspec.json.encode(stored) for stored in (room, *events))
    shown = [
        views.state_view(room),
        *map(views.event_view, events),
        record_of(events[-1].round, events),
    ]
    assert b"SECRET" not in msgspec.json.encode(shown)
