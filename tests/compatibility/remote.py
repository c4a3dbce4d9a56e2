"""Runs under version 1.0.0, and makes the calls that `OldPackage` sends: a line of JSON each way."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack

import msgspec

import sadari

PATIENCE_S = 30


class Remote(AsyncExitStack):
    def __init__(self):
        super().__init__()
        self.clients = []

    async def call(self, number, name, arguments, options):
        if name in ("connect", "create_room"):
            self.clients.append(await self.enter_async_context(getattr(sadari, name)(*arguments, **options)))
            return len(self.clients) - 1
        if name == "verify":
            return sadari.verify(*arguments)
        # These two look inside the client, whose public interface hides the events that it skips.
        if name == "follow":
            return await follow(self.clients[number], *arguments)
        if name == "seq":
            return self.clients[number]._mirror.bookmark.seq
        found = getattr(self.clients[number], name)
        value = found(*arguments, **options) if callable(found) else found
        return await value if asyncio.iscoroutine(value) else value


async def follow(client, seq):
    """The kinds of event that came since the last call, once the client has reached `seq`."""
    mirror, events = client._mirror, client.events()
    await client.wait_for(lambda _: mirror.bookmark and mirror.bookmark.seq >= seq)
    return [type(await anext(events)).__name__ for _ in range(len(mirror.unread))]


async def main():
    async with Remote() as remote:
        while line := await asyncio.to_thread(sys.stdin.readline):
            try:
                reply = {"value": await asyncio.wait_for(remote.call(*json.loads(line)), PATIENCE_S)}
            except sadari.SadariError as error:
                reply = {"error": [getattr(error, "code", type(error).__name__), str(error)]}
            except TimeoutError:
                reply = {"error": ["timeout", line]}
            print(json.dumps(msgspec.to_builtins(reply)), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
