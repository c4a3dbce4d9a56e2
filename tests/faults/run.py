"""Three workers on one kind of Redis, two rooms at play, and seeded faults, often two at once."""

import asyncio
import sys
import traceback
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx

from sadari.store import open_store
from tests.faults import faults, unruly
from tests.faults.checker import Checker, Finding
from tests.faults.party import Party
from tests.faults.proxy import Proxy
from tests.store.deployments import DURABLE, Cluster, Sentinel
from tests.store.logs import DAY_MS
from tests.support.processes import HubServer, RedisServer
from tests.support.wire import KEEP_ALIVE

WORKERS, ROOMS = 3, 2
# Players move without a pause, and a guesser's limit comes back slowly enough to be seen.
LIMITS = "--commands-per-second", "1000", "--wrong-codes-per-minute", "10"


@dataclass(frozen=True)
class Setup:
    """`share` is its part of a long run."""

    redis: object
    faults: tuple
    share: float = 0
    wait_replicas: int = 0


def durable_redis(folder):
    return RedisServer(folder, *DURABLE)


_ANYWHERE = faults.kill_worker, faults.drop_subscription
_CROWDS = unruly.flood_without_a_seat, unruly.resume_and_never_read
_THROUGH_PROXY = (
    faults.lose_commit_reply,
    faults.cut_store_link,
    faults.stall_store_link,
    faults.silence_subscription,
)
SETUPS = {
    "single": Setup(
        durable_redis,
        (
            *_ANYWHERE,
            *_THROUGH_PROXY,
            faults.restart_redis,
            faults.cut_socket,
            faults.stop_reading,
            *unruly.ACTS,
        ),
        share=0.55,
    ),
    "sentinel-waiting": Setup(
        Sentinel, (*_ANYWHERE, *_CROWDS, faults.fail_over), share=0.15, wait_replicas=1
    ),
    "sentinel": Setup(Sentinel, (*_ANYWHERE, *_CROWDS, faults.fail_over), share=0.15),
    "cluster": Setup(Cluster, (*_ANYWHERE, *_CROWDS, faults.move_slot), share=0.15),
}


class Run(AsyncExitStack):
    """The seed fixes the order of faults and the players' choices. Timing is the machine's."""

    def __init__(self, setup, folder, seed, sabotage=None):
        super().__init__()
        self.setup, self.folder, self.dice = setup, folder, Random(seed)
        self.waits_for_replicas = bool(setup.wait_replicas)
        self.injected, self.tally, self.findings = Counter(), Counter(), []
        self.lost_tails = defaultdict(list)
        self._seed, self._sabotage = seed, sabotage

    async def play(self, at_least_faults=1, at_least_commands=0, overlap=0.8):
        """Each pass has every fault once, in a drawn order. `overlap` is the chance of two at once."""
        order = Random(self._seed)
        async with self:
            await self._start()
            while self.injected.total() < at_least_faults or self._commands() < at_least_commands:
                waiting = order.sample(self.setup.faults, len(self.setup.faults))
                while waiting:
                    count = 2 if order.random() < overlap else 1
                    await self._inject(waiting[:count])
                    del waiting[:count]
            await asyncio.gather(*(party.finish() for party in self.parties))
            await self._check()
        return self

    async def _start(self):
        self.redis = self.enter_context(self.setup.redis(self.folder))
        http = httpx.AsyncClient(trust_env=False, timeout=60, limits=KEEP_ALIVE)
        self.http = await self.enter_async_context(http)
        self.proxies, urls = [], [self.redis.url] * WORKERS
        if isinstance(self.redis, RedisServer):
            self.proxies = [await self.enter_async_context(Proxy(self.redis.port)) for _ in urls]
            urls = [proxy.url for proxy in self.proxies]
        options = (
            *LIMITS,
            "--trusted-proxy",
            "127.0.0.1",
            "--wait-replicas",
            str(self.setup.wait_replicas),
        )
        self.workers = [HubServer(self.folder, "--redis", url, *options) for url in urls]
        for worker in self.workers:
            if self._sabotage:
                worker.command[:1] = (
                    sys.executable,
                    str(Path(__file__).with_name("sabotage.py")),
                    self._sabotage,
                )
            self.push(worker)
        await asyncio.gather(*(asyncio.to_thread(worker.start) for worker in self.workers))
        seeds = [self.dice.random() for _ in range(ROOMS)]
        self.parties = [
            await self.enter_async_context(Party(self.workers, self.http, seed)) for seed in seeds
        ]

    async def _inject(self, together):
        await asyncio.gather(*(party.goes_on() for party in self.parties))
        await asyncio.sleep(self.dice.uniform(0.1, 0.6))
        await asyncio.gather(*(fault(self) for fault in together))
        self.injected.update(fault.__name__ for fault in together)
        self.tally["faults that overlapped"] += len(together) if len(together) > 1 else 0

    def _commands(self):
        return sum(len(visitor.commands) for party in self.parties for visitor in party.everyone)

    async def _check(self):
        store = await open_store(redis_url=self.redis.url, data=self.folder, room_life_ms=DAY_MS)
        try:
            for party in self.parties:
                checker = await Checker.check(party, store, self.http, self.lost_tails[party])
                self.findings += checker.findings
                self.tally += sum((visitor.tally for visitor in party.everyone), checker.tally)
        finally:
            await store.close()
        self.findings += [
            Finding("traceback", str(each.log_path)) for each in self.workers if "Traceback" in each.log
        ]


def play_part(name, folder, seed, faults, commands):
    """One part of a long run, for a process of its own. A part that breaks down is a finding."""
    (own_folder := folder / f"{name}-{seed}").mkdir()
    run = Run(SETUPS[name], own_folder, seed)
    try:
        asyncio.run(run.play(faults, commands))
    except Exception:
        run.findings.append(Finding("broke down", f"{own_folder}\n{traceback.format_exc()}"))
    return run.injected, run.tally, run.findings
