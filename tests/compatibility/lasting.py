"""Two more rooms for record.py: one with a round of each later kind, and one with a draw still to come."""

import subprocess

from sadari.store.clock import now_ms
from tests.compatibility.script import PLAYERS, command, token_of
from tests.support.beacon import OwnChain
from tests.support.processes import SADARI
from tests.support.wire import AT_ONCE, Room, cross

CHAIN = OwnChain(genesis=1_700_000_000)
COFFEE = {"results": ["pays", "free"], "fill": "last", "height": 8}
ROUNDS = 12


def play(hub, *store, backup):
    """Returns the room's keys, the steps of its conversation, and its rounds' statuses after a restore."""
    with Room(hub, title="점심", long_names=True, lang="ko") as room:
        subprocess.run([SADARI, "backup", backup, *store], check=True)
        subprocess.run([SADARI, "restore", backup, "--replace", *store], check=True)
        host, ann, bo = (
            room.watch(token=token_of(who), host_key=room.host_key if who == "host" else None)
            for who in PLAYERS
        )
        host.do("set_room", members_start=True, keep_days=30, host_reveals=True)
        host.do("set_ladder", **COFFEE)
        host.do("set_schedule", at=now_ms() + 200)
        host.take("schedule_set", next_draw_at=None)
        for name, player in ("Ann", ann), ("Bo", bo):
            player.player = player.do("join", code=room.code, name=name)["player"]
        host.do("add_players", names="Cy,Di,Ed")
        host.do("remove_players", players=["p5"])
        host.do("remove_players", players=["p5"], hide=True)
        play_ladders(room, host, ann, bo)
        play_bridges(host, ann, bo)
        host.do("set_room", approve_names=True)
        room.guest().do("join", code=room.code, name="waits")
        host.do("set_room", locked=True)
        host.do("change_host_key", host_key="k" * 22)
        host.do("set_ladder", **COFFEE, no_repeats=True)
        host.do("start_ladder", round=ROUNDS - 1, auto_reveal=True)
        signature = announce(room, host, ROUNDS)
    reads = ["", "/events", "/rounds", "/totals", *(f"/rounds/{number + 1}" for number in range(ROUNDS))]
    steps = [
        *(("GET", path) for path in reads),
        command("host", "reveal", round=ROUNDS, all=True),
        command("ann", "supply_beacon", round=ROUNDS, signature=CHAIN.sign(1)),
        command("ann", "supply_beacon", round=ROUNDS, signature=signature),
        ("GET", f"/rounds/{ROUNDS}"),
        command("host", "approve_player", player="p6"),
        command("bo", "sit_out", out=True),
        command("bo", "pick_lane", lane=1),
        command("host", "reset_picked"),
        command("host", "end_series"),
        ("GET", "/totals"),
    ]
    restored = ["finished"] * (ROUNDS - 1) + ["running"]
    return {"keys": {"room": room.id, "host_key": "k" * 22}, "steps": steps, "restored": restored}


def play_ladders(room, host, ann, bo):
    host.do("set_schedule", at=now_ms() + 200)
    host.take("round_ended")
    host.do("set_ladder", **COFFEE | {"results": ["prize", "prize", "none"]})
    ann.do("start_ladder", round=2)
    host.do("start_ladder", round=3, replace=room.state()["round"]["picked"][0], auto_reveal=True)
    host.do("set_ladder", results=[], height=8, bill={"total": 48_000, "currency": "KRW", "locale": "ko"})
    host.do("start_ladder", round=4)
    host.do("reveal", round=4, results=[0])
    host.do("reveal", round=4, all=True)
    host.do("set_ladder", results=["{number}조"], fill="cycle", height=8, group_size=2, apart=[["p1", "p2"]])
    host.do("start_ladder", round=5, auto_reveal=True)
    host.do("set_ladder", results=[], fill="names", height=8, secret=True)
    host.do("start_ladder", round=6)
    ann.do("peek", round=6)
    host.do("peek", round=6, player="p3")
    host.do("release_seat", player=bo.player)
    bo.do("join", code=room.code, name="Bo", claim=True)
    host.do("reveal", round=6, all=True)
    host.do("set_ladder", **COFFEE)
    host.do("supply_beacon", round=7, signature=announce(room, host, 7))


def play_bridges(host, ann, bo):
    """A series of two races with a finish window, and a survival in which one misses a step."""
    for number, series in (8, 2), (9, None):
        host.do("start_bridge", round=number, length=3, finish_window_s=1, series=series, **AT_ONCE)
        cross(bo if series else ann, number)
        wait_for_end(host, number)
    host.do("start_bridge", round=10, length=3, mode="survival", turn_limit_s=1, **AT_ONCE)
    ann.do("move", round=10, direction="U", attempt=1, step=0)
    wait_for_end(host, 10)


def wait_for_end(host, number):
    while host.take("round_ended")["round"]["number"] != number:
        pass


def announce(room, host, number):
    """Starts a public draw, and returns the signature that will end it."""
    host.do("start_ladder", round=number, beacon_at=now_ms() + 60_000)
    return CHAIN.sign(room.state()["round"]["beacon"]["round"])


def leave_scheduled(hub):
    with Room(hub) as room:
        host, at = room.host(), now_ms() + 20_000
        host.do("add_players", names="a,b")
        host.do("set_ladder", **COFFEE)
        host.do("set_schedule", at=at)
    return {"room": room.id, "at": at}
