"""The default budgets hold the largest ordinary uses, from one address and at full speed."""

import secrets

from sadari.games.bridge.rules.race import racer_of
from sadari.hub.batch import Batch
from sadari.hub.cache import CachedRoom
from sadari.hub.limits import MIB, Limits
from sadari.hub.rates import BURST_SHARE, RESERVE_SHARE
from sadari.room.state import Actor
from sadari.store.format import FORMAT_VERSION, LogEntry, position_of
from tests.support.table import CODE, HOST, Table, command_of, inputs_at

EACH_MINUTE = Limits().stored_mib_per_minute * MIB
AT_ONCE = EACH_MINUTE * BURST_SHARE * (1 - RESERVE_SHARE)
DEFAULT_STEP_S = 0.25


class Log:
    """A room whose entries are counted, with ids and tokens as long as a page's."""

    def __init__(self, players):
        created = Table().log[0]
        self.cache = CachedRoom.begin(LogEntry(v=FORMAT_VERSION, event=created).encode(position_of(created)))
        self.actors = {f"p{number + 1}": Actor(f"{number:032}", None) for number in range(players)}
        self.do(HOST, "set_room", long_names=True)
        for player, actor in self.actors.items():
            self.do(actor, "join", code=CODE, name=f"Firstname Last{player}")

    def do(self, actor, kind, **fields):
        batch, command = Batch(self.cache, Limits()), command_of(kind, id=secrets.token_hex(16), **fields)
        batch.decide(actor, command, inputs_at(1_800_000_000_000 + self.cache.room.seq))
        self.cache.advance(batch.entries, batch.room, batch.alarm)
        return batch.room

    @property
    def stored(self):
        return self.cache.size + len(self.cache.snapshot())


def test_1000_rounds_of_35():
    log = Log(35)
    log.do(HOST, "set_ladder", results=["Sweep the floor", "Free"], fill="last", height=30)
    before = log.stored
    for number in range(1, 11):
        log.do(HOST, "start_ladder", round=number)
        log.do(HOST, "reveal", round=number, all=True)
    assert (log.stored - before) * 100 < AT_ONCE


def test_a_race_of_500_on_the_longest_bridge():
    """Every racer remembers what broke, and half of all first tries fall. Fifty stand for the 500."""
    log = Log(50)
    room = log.do(HOST, "start_bridge", round=1, length=20, countdown_s=0, step_interval_ms=0)
    for player, actor in log.actors.items():
        broke_up = set()
        while (racer := racer_of(room.round, player)).status != "crossed":
            if racer.status == "fallen":
                broke_up.add(racer.position)
                room = log.do(actor, "retry", round=1, attempt=racer.attempt)
            else:
                step = {"attempt": racer.attempt, "step": racer.position}
                room = log.do(actor, "move", round=1, direction="UD"[racer.position in broke_up], **step)
    minutes = room.seq / 50 * DEFAULT_STEP_S / 60
    assert log.stored * 10 < AT_ONCE + minutes * EACH_MINUTE * (1 - BURST_SHARE)
