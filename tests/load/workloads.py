"""What is measured. Each case runs on a new server process, and returns its figures."""

import os
import statistics
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

from sadari.games.ladder.rules.ladder import MAX_HEIGHT
from sadari.protocol.messages import CHEERS
from tests.load import schedules
from tests.load.play import DRAIN_SECONDS, Play, percentile

RACERS = 50
ROOM_SIZE = 6
WARM_UP_DELIVERIES_PER_S = 25_000
LADDER_COLUMNS = 500
LADDER_EVERY_SECONDS = 2


def fan_out(rig, name, *, spectators, rate, racers=RACERS, compression=True):
    with rig.load(name) as (system, crowd):
        races = system.start_races(crowd, 1, rig.scaled(racers))
        _gather(crowd, *races, rig.scaled(spectators), compression)
        play = partial(Play, rig, crowd, races, viewers=len(crowd.room_of))
        _warm_up(rig, play, rate=WARM_UP_DELIVERIES_PER_S / spectators)
        return play(rate=rate, seconds=rig.seconds).finish()


def cheering(rig, *, cheers, rate=200):
    """Every spectator of a race backs a racer and cheers once a second, or none does."""
    with rig.load("sadari") as (hub, crowd):
        races = hub.start_races(crowd, 1, rig.scaled(RACERS))
        spectators = _gather(crowd, *races, rig.scaled(5000))
        play = partial(Play, rig, crowd, races, viewers=len(crowd.room_of))
        if cheers:
            for socket in spectators:
                crowd.tell(socket, {"type": "back", "player": f"p{socket % rig.scaled(RACERS) + 1}"})
            crowd.repeat(spectators[0], {"type": "cheer", "emoji": CHEERS[0]}, rate=len(spectators))
        _warm_up(rig, play, rate=WARM_UP_DELIVERIES_PER_S / 5000)
        figures = play(rate=rate, seconds=rig.seconds).finish()
        return figures | _between_moves(rig, crowd)


def _between_moves(rig, crowd):
    """What cheers alone cost. While racers move, most of their reports share a frame with the moves."""
    crowd.run(time.monotonic() + rig.seconds / 5)
    counts, start = crowd.counts, time.monotonic()
    frames, sent, cpu_before = counts.frames, counts.repeats, crowd.system.cpu_seconds()
    crowd.run(start + rig.seconds)
    cpu_s, figures = crowd.system.cpu_seconds() - cpu_before, {}
    figures["frames_per_viewer_s"] = (
        (counts.frames - frames) / len(crowd.room_of) / (time.monotonic() - start)
    )
    if sent := counts.repeats - sent:
        figures["cpu_us_per_cheer"] = 1e6 * cpu_s / sent
        crowd.stop_repeating()
        crowd.wait(lambda: counts.cheers == counts.repeats, DRAIN_SECONDS)
        figures["cheers_counted_percent"] = 100 * counts.cheers / counts.repeats
    return figures


def arrivals(rig, name):
    """Spectators arrive at an idle room all at once, rest, and then all lose their link."""
    with rig.load(name) as (system, crowd):
        [room] = system.start_races(crowd, 1, rig.scaled(RACERS))
        count, empty_kib, cpu_before = rig.scaled(5000), system.resident_kib(), system.cpu_seconds()
        start = time.monotonic()
        spectators = _gather(crowd, room, count)
        figures = {
            "arrivals_per_s": count / (time.monotonic() - start),
            "cpu_us_per_arrival": 1e6 * (system.cpu_seconds() - cpu_before) / count,
        }
        crowd.run(time.monotonic() + rig.seconds / 4)
        figures["kib_per_socket"] = (system.resident_kib() - empty_kib) / count
        return figures | _reconnect(crowd, room, spectators)


def storm(rig, name):
    """Every spectator reconnects in the middle of a race, and must get every move that it missed."""
    with rig.load(name) as (hub, crowd):
        races = hub.start_races(crowd, 1, rig.scaled(RACERS))
        spectators = _gather(crowd, *races, rig.scaled(5000))
        play = Play(rig, crowd, races, viewers=len(crowd.room_of), rate=200, seconds=rig.seconds * 1.5)
        crowd.run(time.monotonic() + rig.seconds / 6)
        return _reconnect(crowd, *races, spectators) | play.finish()


def rush(rig, *, racers, race_rate):
    """Spectators arrive at once at a race, while fifty other rooms play. They are charged all the CPU."""
    with rig.load("sadari") as (hub, crowd):
        race = hub.start_races(crowd, 1, rig.scaled(racers))
        others = hub.start_races(crowd, rig.scaled(50), ROOM_SIZE)
        _warm_up(rig, partial(Play, rig, crowd, race, viewers=rig.scaled(racers)), rate=racers)
        playing = others | race if race_rate else others
        play = Play(rig, crowd, playing, viewers=0, rate=150 + race_rate, seconds=rig.seconds)
        crowd.run(time.monotonic() + rig.seconds / 5)
        count, start, cpu_before = rig.scaled(3000), time.monotonic(), hub.cpu_seconds()
        welcomes = crowd.counts.welcomes + count
        for _ in range(count):
            crowd.connect(*race)
            crowd.run()
        crowd.wait(lambda: crowd.counts.welcomes == welcomes, 60)
        cpu_s, end = hub.cpu_seconds() - cpu_before, time.monotonic()
        delays = play.ack_delays(others, start, max(end, start + rig.seconds / 10))
        assert not crowd.counts.gaps, "a socket got events out of order, twice, or with some missing"
        return {
            "arrivals_per_s": count / (end - start),
            "cpu_us_per_arrival": 1e6 * cpu_s / count,
            "others_ack_p99_ms": 1000 * percentile(delays, 99),
        }


def many_rooms(rig, rooms, *, name="sadari", rate=1000, beside=lambda rig, hub: lambda until: {}):
    """`beside` prepares other work, which then runs on a thread until the play ends."""
    with rig.load(name) as (hub, crowd), ThreadPoolExecutor(1, initializer=_give_way) as thread:
        work = beside(rig, hub)
        races = hub.start_races(crowd, rig.scaled(rooms), ROOM_SIZE)
        play = partial(Play, rig, crowd, races, viewers=ROOM_SIZE, rate=rig.scaled(rate))
        _warm_up(rig, play)
        measured = play(seconds=rig.seconds)
        other = thread.submit(work, measured.end)
        return measured.finish() | other.result()


def huge_ladders(rig, hub):
    keys = hub.create_room()
    with hub.host(keys) as command:
        _set_ladder(command, LADDER_COLUMNS, rig.scaled(MAX_HEIGHT))

    def draw_until(end):
        durations = []
        with hub.host(keys) as command:
            while not durations or time.monotonic() < end:
                start, number = time.monotonic(), len(durations) + 1
                _draw(command, number)
                for suffix in (".json", ".txt", ".csv", ".svg"):
                    hub.http.get(f"/api/rooms/{keys['room']}/rounds/{number}{suffix}").raise_for_status()
                durations.append(time.monotonic() - start)
                time.sleep(max(0, min(end, start + LADDER_EVERY_SECONDS) - time.monotonic()))
        return {"ladders": len(durations), "ladder_ms": 1000 * statistics.median(durations)}

    return draw_until


def loading(rig):
    """Each room's first read and then its totals, on workers that have loaded only other rooms."""
    with rig.load("sadari") as (hub, _):
        others = [_played_room(hub, 2) for _ in range(rig.scaled(20))]
        rooms = [(n, _played_room(hub, rig.scaled(n))) for n in (10, 1000)]
        times = defaultdict(list)
        for _ in range(rig.scaled(8)):
            with rig.serve("sadari") as worker:
                for room in others:
                    worker.read_room(room)
                    worker.read_room(room, "/totals")
                for (figure, path), (rounds, room) in product((("load", ""), ("totals", "/totals")), rooms):
                    elapsed = worker.read_room(room, path).elapsed
                    times[f"{figure}_ms_after_{rounds}"].append(1000 * elapsed.total_seconds())
            rooms.reverse()
        return {name: statistics.median(samples) for name, samples in times.items()}


def _give_way():
    """This thread shares the generator's core, and must not add to the delays that are being measured."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _gather(crowd, room, count, compression=True):
    spectators = [crowd.connect(room, compression=compression) for _ in range(count)]
    crowd.settle()
    return spectators


def _reconnect(crowd, room, spectators):
    """Timed from the first lost link until all are back. The generator keeps playing meanwhile."""
    start, welcomes, bookmarks = time.monotonic(), crowd.counts.welcomes + len(spectators), []
    cpu_before = crowd.system.cpu_seconds()
    for socket in spectators:
        bookmarks.append(crowd.drop(socket))
        crowd.run()
    for after in bookmarks:
        crowd.connect(room, after=after)
        crowd.run()
    crowd.wait(lambda: crowd.counts.welcomes == welcomes, 60)
    assert crowd.counts.welcomes == welcomes, f"{welcomes - crowd.counts.welcomes} sockets did not get back"
    return {
        "reconnects_per_s": len(spectators) / (time.monotonic() - start),
        "cpu_us_per_reconnect": 1e6 * (crowd.system.cpu_seconds() - cpu_before) / len(spectators),
    }


def _warm_up(rig, play, **rate):
    """Lets Node compile its hot paths, and Sadari's presence counts come to rest."""
    assert play(seconds=rig.seconds / 3, **rate).finish(30)["delivered_percent"] == 100


def _set_ladder(command, columns, height):
    command(type="add_players", names=[f"n{column}" for column in range(columns)])
    command(type="set_ladder", results=[], fill="numbers", height=height)


def _draw(command, number):
    command(type="start_ladder", round=number)
    command(type="reveal", round=number, all=True)


def _played_room(hub, rounds):
    keys = hub.create_room()
    with hub.host(keys) as command:
        _set_ladder(command, ROOM_SIZE, 10)
        for number in range(1, rounds + 1):
            _draw(command, number)
    return keys["room"]


def _on(systems, workload, **settings):
    return {name: partial(workload, name=name, **settings) for name in ("sadari", *systems)}


STOCK = ("bun", "ws", "socket.io", "python-socketio", "sadari+plain-asgi")
BATCHED = ("bun+batched", "ws+batched", "socket.io+batched")
PEERS = ("floor", *STOCK, *BATCHED, "sadari-1.0.0")
WORKLOADS = {
    "quiet": _on(("floor", *STOCK), fan_out, spectators=1000, rate=10),
    "busy": _on((*BATCHED, *STOCK), fan_out, spectators=5000, rate=200),
    "huge": _on(["bun+batched"], fan_out, spectators=18_000, rate=200),
    "full": {"sadari": partial(fan_out, name="sadari", spectators=1000, racers=500, rate=1000)},
    "compression": {
        label: partial(fan_out, name="sadari", spectators=1000, rate=200, compression=label == "offered")
        for label in ("plain", "offered")
    },
    "cheers": {label: partial(cheering, cheers=label == "with") for label in ("without", "with")},
    "arrivals": _on(STOCK, arrivals),
    "rush": {
        "idle": partial(rush, racers=RACERS, race_rate=0),
        "still": partial(rush, racers=500, race_rate=0),
        "moving": partial(rush, racers=500, race_rate=250),
    },
    "storm": _on(["sadari-1.0.0"], storm),
    "rooms": _on(["sadari-1.0.0"], many_rooms, rooms=1000) | {"100-rooms": partial(many_rooms, rooms=100)},
    "loading": {"sadari": loading},
    "alarms": {store: partial(schedules.finding, store=store) for store in ("redis", "sqlite")},
    "scheduled": {store: partial(schedules.due_together, store=store) for store in ("redis", "sqlite")},
    "ladder": {
        "without": partial(many_rooms, rooms=100, rate=500),
        "with": partial(many_rooms, rooms=100, rate=500, beside=huge_ladders),
    },
}
