"""Open-loop play. Every delay counts from when the move was due, so a server that stalls cannot hide it."""

import random
import time
from bisect import bisect_left
from collections import Counter
from itertools import accumulate

from tests.load.systems import cpu_seconds

DRAIN_SECONDS = 2
# Deliveries of one batch within the same tenth of a millisecond are counted together.
TIME_DIGITS = 4


class Play:
    """Schedules `rate` moves a second, each by a bot picked at random. `viewers` is the sockets in a room."""

    def __init__(self, rig, crowd, races, *, viewers, rate, seconds):
        self._crowd, self._redis_pid = crowd, rig.redis.process.pid
        self._bots = [bot for bots in races.values() for bot in bots]
        picked = random.Random(crowd.commands).choices(self._bots, k=max(1, round(rate * seconds)))
        moves = [(bot.socket, crowd.system.message_for(next(bot.actions))) for bot in picked]
        self._start = time.monotonic() + 0.02 + len(moves) * 20e-6
        self.end = self._start + seconds
        self._moves = {}
        for index, (socket, message) in enumerate(moves):
            due = self._start + index / rate
            self._moves[crowd.send(socket, message, due)] = crowd.room_of[socket], due
        crowd.run(self._start - 0.001)
        self._expected = len(moves) * viewers
        self._first_receipt, self._events_before = crowd.counts.receipts, crowd.counts.events
        self._cpu_before = self._cpu()

    def finish(self, drain_seconds=DRAIN_SECONDS):
        """Play to the end, give the server a little longer to catch up, and return the figures."""
        crowd = self._crowd
        crowd.run(self.end)
        crowd.wait(self._is_complete, drain_seconds)
        server, generator, redis = (
            now - then for now, then in zip(self._cpu(), self._cpu_before, strict=True)
        )
        elapsed, deliveries = time.monotonic() - self._start, self._deliveries()
        assert not crowd.counts.gaps, "a socket got events out of order, twice, or with some missing"
        figures = {
            "delivered_percent": 100 * deliveries / self._expected,
            "deliveries_per_s": deliveries / elapsed,
            "cpu_us_per_delivery": 1e6 * server / deliveries,
            "cpu_us_per_frame": 1e6 * server / (crowd.counts.receipts - self._first_receipt),
            "cpu_us_per_command": 1e6 * server / len(self._moves),
            "bytes_per_move": sum(size for *_, size in crowd.receipts(self._first_receipt)) / deliveries,
            "dropped": crowd.counts.drops,
            "server_cpu_percent": 100 * server / elapsed,
            "generator_cpu_percent": 100 * generator / elapsed,
            "redis_cpu_percent": 100 * redis / elapsed,
        }
        # Percentiles of only what got through would flatter a server that fell behind.
        return figures | (self._delays() if self._is_complete() else {})

    def ack_delays(self, rooms, start, end):
        """The delays of those rooms' moves that were due between two times. It waits for all answers."""
        crowd = self._crowd
        crowd.run(self.end)
        crowd.settle()
        return Counter(
            crowd.acks[move].time - due
            for move, (room, due) in self._moves.items()
            if room in rooms and start <= due <= end
        )

    def _deliveries(self):
        return self._crowd.counts.events - self._events_before

    def _is_complete(self):
        return self._deliveries() >= self._expected and self._crowd.counts.acks == self._crowd.commands

    def _cpu(self):
        return self._crowd.system.cpu_seconds(), time.thread_time(), cpu_seconds(self._redis_pid)

    def _delays(self):
        crowd, racers = self._crowd, {bot.socket for bot in self._bots}
        due_at = {(room, crowd.acks[move].seq): due for move, (room, due) in self._moves.items()}
        batches = Counter(
            (round(arrival, TIME_DIGITS), crowd.room_of[socket], first, count)
            for arrival, socket, first, count, _ in crowd.receipts(self._first_receipt)
            if socket not in racers
        )
        watched = Counter()
        for (arrival, room, first, count), sockets in batches.items():
            for seq in range(first, first + count):
                watched[round(arrival - due_at[room, seq], TIME_DIGITS)] += sockets
        acked = Counter(crowd.acks[move].time - due for move, (_, due) in self._moves.items())
        return {
            f"{name}_p{percent}_ms": 1000 * percentile(delays, percent)
            for name, delays in (("spectator", watched), ("ack", acked))
            for percent in (50, 99)
            if delays
        }


def percentile(counts, percent):
    """The least value that `percent` of all counted values do not exceed."""
    values = sorted(counts)
    running_totals = list(accumulate(map(counts.get, values)))
    return values[bisect_left(running_totals, counts.total() * percent / 100)]
