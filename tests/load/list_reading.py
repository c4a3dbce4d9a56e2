"""Times `/api/lists` at its limits, two lists at once: `python -m tests.load.list_reading [SHAPE...]`."""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from sadari.lists.queue import MAX_CHILDREN
from tests.load.list_shapes import SHAPES
from tests.support.processes import HubServer
from tests.support.wire import http


def timed_post(hub: HubServer, body: bytes) -> tuple[float, str]:
    began = time.perf_counter()
    reply = http.post(f"{hub.url}/api/lists", content=body).json()
    outcome = reply["error"]["params"]["reason"] if "error" in reply else f"{len(reply['entries']):,} entries"
    return time.perf_counter() - began, outcome


def timed_health_check(hub: HubServer) -> float:
    time.sleep(0.02)
    return http.get(f"{hub.url}/healthz").raise_for_status().elapsed.total_seconds()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, HubServer(folder) as hub, ThreadPoolExecutor() as pool:
        for name in sys.argv[1:] or SHAPES:
            body, checks = SHAPES[name](), [0.0]
            posts = [pool.submit(timed_post, hub, body) for _ in range(MAX_CHILDREN)]
            while not all(post.done() for post in posts):
                checks.append(timed_health_check(hub))
            results = "; ".join("{:.1f} s, {}".format(*post.result()) for post in posts)
            print(
                f"{name}, {len(body):,} bytes: {results}. /healthz: {max(checks) * 1000:.0f} ms at most.",
                flush=True,
            )


if __name__ == "__main__":
    main()
