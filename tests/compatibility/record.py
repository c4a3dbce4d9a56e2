"""Records what this code stores and says: `python -m tests.compatibility.record [release-1.2]`.

Run it with no name in the commit that introduces a format, and with a name for each release.
A fixture that has been released is never written again.
"""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from redis import Redis

from sadari.games.ladder.rules.ladder import LadderPlan
from sadari.store import open_store
from sadari.store.format import FORMAT_VERSION
from sadari.store.interface import AlarmChange, Commit
from tests.compatibility import lasting
from tests.compatibility.script import PLAYERS, command, converse, token_of
from tests.support.processes import SADARI, HubServer, RedisServer
from tests.support.wire import AT_ONCE, Room, cross

CENTURY_MS = 100 * 365 * 86_400_000
ROUNDS = ("/rounds", "/rounds/1", "/rounds/2", "/rounds/3", "/rounds/9")
READS = [("GET", path) for path in ("", "?recent", "/events", *ROUNDS, "/totals")]


def play_relay(room, host, *racers):
    host.do("start_bridge", round=2, length=8, mode="relay", **AT_ONCE)
    first, second = sorted(
        racers, key=lambda racer: room.state()["round"]["relay"]["order"].index(racer.player)
    )
    first.do("quit", round=2)
    cross(second, 2)


def play_survival(room, host, ann, bo):
    """The first round of a series, which ends with a choice still open."""
    host.do("set_room", crowd=False)
    host.do("start_bridge", round=2, length=8, mode="survival", lives=3, series=3, **AT_ONCE)
    for step in range(2):
        ann.do("move", round=2, direction="U", attempt=1, step=step)
        bo.do("move", round=2, direction="D", attempt=1, step=step)
    ann.do("move", round=2, direction="U", attempt=1, step=2)
    bo.do("quit", round=2)


def play_history(room, secret):
    """Every kind of stored event that a living room can hold, a note, a snapshot, and a running round."""
    host, ann, bo = (
        room.watch(token=token_of(who), host_key=room.host_key if who == "host" else None) for who in PLAYERS
    )
    host.do("set_room", approve_names=True)
    ann.player = ann.do("join", code=room.code, name="안나")["player"]
    host.do("approve_player", player=ann.player)
    host.do("remove_player", player=bo.do("join", code=room.code, name="rude")["player"])
    host.do("add_players", names="Bo,🐺,gone")
    bo.player = bo.do("join", code=room.code, name="bo", claim=True)["player"]
    host.do("remove_player", player="p5")
    host.do("remove_players", players=["p2"], hide=True)
    host.do("order_players", players=[bo.player])
    ann.do("contribute", commitment=room.state()["commitment"], nonce="a" * 32)
    host.do("set_ladder", results="5,000원\n꽝, 다음 기회에", fill="last", height=80, rung_window_s=600)
    host.do("start_ladder", round=1)
    plan = LadderPlan(bytes.fromhex(room.state()["round"]["ladder_key"]), 3, 80)
    for player, row in zip((ann, bo), (row for row in range(80) if not list(plan.row(row))), strict=False):
        player.do("add_rung", round=1, row=row, gap=0)
    host.do("reveal", round=1, all=True)
    host.do("set_ladder", results="당번,-", fill="last", height="auto", label="청소", no_repeats=True)
    host.do("set_picked", players=[ann.player, bo.player])
    host.do("pick_last")
    host.do("reset_picked")
    host.do("set_schedule", time="12:50", days=[1, 5], zone="Asia/Seoul")
    host.do("set_schedule")
    bo.do("sit_out", out=True)
    bo.do("sit_out", out=False)
    ann.do("pick_lane", lane=0)
    (play_survival if secret else play_relay)(room, host, ann, bo)
    host.do("change_code")
    host.do("change_host_key", host_key="k" * 22)
    rules = {"secret": True, "never": [[ann.player, "1"]]} if secret else {}
    host.do("set_ladder", results=[], fill="numbers", height=5, **rules)
    host.do("start_ladder", round=3)
    host.do("set_room", id="stored-note", approve_names=True)
    if secret:
        host.do("reserve_seats", players=["p4"])
        ann.do("peek", id="stored-look", round=3)
    else:
        host.do("reveal", id="stored-command", round=3, players=[ann.player])
    return {"room": room.id, "code": host.take("you")["code"], "host_key": "k" * 22}


def steps_for(keys, commitment, next_round):
    return [
        *READS,
        command("host", "reveal", id="stored-command", round=3, players=["p1"]),
        command("host", "set_room", id="stored-note", approve_names=True),
        command("ann", "peek", id="stored-look", round=3),
        command("bo", "peek", round=3),
        command("bo", "reveal", round=3, all=True),
        command("host", "reveal", round=3, results=[0]),
        command("host", "end_round", round=3),
        command("host", "set_room", title="다음", long_names=True, locked=False, approve_names=False),
        command("new", "join", code=keys["code"], name="🐺"),
        command("new", "join", code=keys["code"], name="Olivia"),
        command("new", "contribute", commitment=commitment, nonce="b" * 32),
        command("host", "rename_player", player="p4", name="Wolf"),
        *next_round,
        command("host", "end_round", round=4),
        ("GET", "/rounds/4"),
        command("new", "leave"),
        command("host", "release_seat", player="p3"),
        command("host", "add_players", names=["x", "y"]),
        command("host", "order_players", players=["p1"]),
        command("host", "remove_player", player="p4"),
        command("host", "change_code"),
        command("host", "change_host_key", host_key="n" * 22),
        command("host", "dance"),
        command("host", "delete_room"),
    ]


NEXT_LADDER = [
    command("host", "set_ladder", results="a,b", height="１２", mode="classic", fill="cycle"),
    command("host", "start_ladder", round=4),
    command("ann", "add_rung", round=4, row=0, gap=0),
    command("host", "reveal", round=4, who="wolf, Bo"),
]
NEXT_RACE = [
    command("host", "start_bridge", round=4, length=3, mode="race", finish_window_s=600, **AT_ONCE),
    *(command("ann", "move", round=4, direction="U", attempt=1, step=step) for step in range(3)),
    command("ann", "retry", round=4, attempt=1),
    command("bo", "quit", round=4),
]


def redis_commands(url):
    with Redis.from_url(url, decode_responses=True) as redis:
        for key in sorted(redis.scan_iter()):
            kind = redis.type(key)
            if kind == "stream":
                yield from (["XADD", key, id, *sum(fields.items(), ())] for id, fields in redis.xrange(key))
            elif kind == "hash":
                yield ["HSET", key, *sum(redis.hgetall(key).items(), ())]
            elif kind == "zset":
                yield from (["ZADD", key, score, member] for member, score in redis.zscan_iter(key))
            else:
                yield ["SET", key, redis.get(key)]


async def copy_to_sqlite(url, file, alarms):
    """`alarms` has, for each room to copy, the time of its next draw or None."""
    source = await open_store(redis_url=url, data=file, room_life_ms=CENTURY_MS)
    target = await open_store(redis_url=None, data=file, room_life_ms=CENTURY_MS)
    for room, at in alarms.items():
        entries = await source.read(room, 1, limit=10_000)
        snapshot, rounds = await source.snapshot(room), await source.rounds(room)
        alarm = AlarmChange(at) if at else None
        await target.append(
            room, Commit(expected=None, entries=entries, snapshot=snapshot, rounds=rounds, alarm=alarm)
        )
    await source.close()
    await target.close()


def sql_of(file):
    with closing(sqlite3.connect(file)) as database:
        pragmas = [
            f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*pragmas, *database.iterdump(), ""])


def write_lines(path, values):
    path.write_text(
        "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values), encoding="utf-8"
    )


def record(folder, scratch):
    folder.mkdir()
    chain = "--beacon-chain", lasting.CHAIN.file(scratch)
    with RedisServer(scratch) as redis, HubServer(scratch, "--redis", redis.url, *chain) as hub:
        # This room is restored on the way, so it is played while it is the only one.
        last = lasting.play(hub, "--redis", redis.url, backup=scratch / "earlier")
        conversations = []
        for next_round in (NEXT_LADDER, NEXT_RACE):
            with Room(hub, title="커피") as room:
                keys = play_history(room, secret=next_round is NEXT_RACE)
                conversations.append(
                    {"keys": keys, "steps": steps_for(keys, room.state()["commitment"], next_round)}
                )
        conversations.append(last)
        scheduled = lasting.leave_scheduled(hub)
        write_lines(folder / "scheduled.jsonl", [scheduled])
        write_lines(folder / "redis.jsonl", redis_commands(redis.url))
        alarms = {each["keys"]["room"]: None for each in conversations} | {scheduled["room"]: scheduled["at"]}
        asyncio.run(copy_to_sqlite(redis.url, scratch / "copy", alarms))
        (folder / "sqlite.sql").write_text(sql_of(scratch / "copy"), encoding="utf-8")
        subprocess.run([SADARI, "backup", folder / "backup", "--redis", redis.url], check=True)
        write_lines(
            folder / "conversations.jsonl",
            [each | {"heard": converse(hub, each["keys"], each["steps"])} for each in conversations],
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        name = sys.argv[1] if sys.argv[1:] else f"format-{FORMAT_VERSION}"
        record(Path(__file__).with_name(name), Path(scratch))
