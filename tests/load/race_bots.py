"""A field of racers who learn their bridges by falling, as people do, to give a screen something to draw."""

import asyncio
import json
import random
import secrets
import threading
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

from sadari.protocol.messages import CHEERS

SLIP_CHANCE = 0.08


@dataclass
class Racer:
    token: str = field(default_factory=secrets.token_urlsafe)
    player: str = ""
    known: str = ""
    attempt: int = 1
    step: int = 0
    moves: int = 0


class Field:
    """Each racer, on a socket of their own, steps once in `pause` seconds while the field is entered.

    Everyone slips on purpose beyond step `furthest`. With `cheering`, each sends a cheer with every step.
    """

    def __init__(self, room, names, *, pause, furthest, cheering=False):
        self.room, self.furthest, self.cheering = room, furthest, cheering
        self.racers = [Racer() for _ in names]
        self._pause, self._stopping = pause, False
        self._chance = random.Random(1)
        for racer, name in zip(self.racers, names, strict=True):
            racer.player = room.command("join", token=racer.token, code=room.code, name=name)["player"]

    def __enter__(self):
        self._round = self.room.state["round"]["number"]
        self._thread = threading.Thread(target=asyncio.run, args=[self._play()])
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping = True
        self._thread.join()

    async def _play(self):
        url = f"ws://127.0.0.1:{self.room.hub.port}/ws/{self.room.id}"
        async with AsyncExitStack() as stack:
            sockets = []
            for racer in self.racers:
                opening = connect(url, proxy=None, max_size=None, max_queue=None, compression=None)
                sockets.append(await stack.enter_async_context(opening))
                await sockets[-1].send(json.dumps({"type": "hello", "token": racer.token}))
            await asyncio.gather(*map(self._walk, sockets, self.racers))

    async def _walk(self, socket, racer):
        clock = asyncio.get_running_loop().time
        due, walks = clock() + self._pause * self._chance.random(), True
        while walks and not self._stopping:
            await asyncio.sleep(due - clock())
            if self.cheering:
                await socket.send(json.dumps({"type": "cheer", "emoji": self._chance.choice(CHEERS)}))
            walks = await self._step(socket, racer)
            due += self._pause

    async def _step(self, socket, racer):
        """False once the racer has crossed."""
        safe_side = racer.known[racer.step : racer.step + 1]
        slips = racer.step >= self.furthest or self._chance.random() < SLIP_CHANCE
        direction = (_other(safe_side) if slips else safe_side) if safe_side else self._chance.choice("UD")
        move = {"direction": direction, "attempt": racer.attempt, "step": racer.step}
        moved = await self._ask(socket, racer, "move", **move)
        racer.moves += 1
        if not safe_side:
            racer.known += direction if moved["safe"] else _other(direction)
        racer.step += 1
        if not moved["safe"]:
            await asyncio.sleep(self._pause / 2)
            await self._ask(socket, racer, "retry", attempt=racer.attempt)
            racer.attempt, racer.step = racer.attempt + 1, 0
        return moved["status"] != "crossed"

    async def _ask(self, socket, racer, kind, **fields):
        """The event that the command caused. Frames about other racers are not even parsed."""
        await socket.send(
            json.dumps({"type": kind, "id": secrets.token_hex(8), "round": self._round, **fields})
        )
        async for frame in socket:
            assert '"type":"error"' not in frame, frame
            if f'"player":"{racer.player}"' not in frame:
                continue
            for message in json.loads(frame):
                if message["type"] in ("moved", "retried") and message["player"] == racer.player:
                    return message
        raise ConnectionError("The hub closed a racer's socket.")


def _other(side):
    return "D" if side == "U" else "U"
