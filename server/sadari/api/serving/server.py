"""Runs the app under uvicorn, with each of its defaults that would hurt set otherwise."""

import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from sadari.api.app import create_app
from sadari.api.serving.dispatch import Dispatcher
from sadari.api.serving.http import LimitedHttpProtocol
from sadari.api.serving.websocket import WebSocketProtocol
from sadari.api.serving.windows import LOOP
from sadari.api.settings import Settings
from sadari.protocol.messages import MAX_MESSAGE_BYTES

BACKLOG = 8192
GRACE_S = 2
# libuv accepts one connection a turn on each listener. With several, arrivals share a read of the log.
# On Windows, copies of one listener cannot each join a completion port.
LISTENER_COPIES = 1 if sys.platform == "win32" else 16


def run(
    settings: Settings,
    listener: socket.socket,
    workers: int,
    trusted_proxies: Sequence[str],
    plain_asgi: bool,
) -> bool:
    """Serve until a signal comes. False if the app could not start."""
    _allow_sockets(settings.limits.max_sockets)
    config = uvicorn.Config(
        partial(create_app, settings),
        factory=True,
        loop=LOOP,
        workers=workers,
        backlog=BACKLOG,
        lifespan="on",
        http=LimitedHttpProtocol if plain_asgi else Dispatcher,
        ws="websockets-sansio" if plain_asgi else WebSocketProtocol,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_worker_healthcheck=30,
        timeout_graceful_shutdown=GRACE_S,
    )
    listeners = [listener.dup() for _ in range(LISTENER_COPIES)]
    listener.close()
    if workers == 1:
        server = uvicorn.Server(config)
        server.run(listeners)
        return server.started
    with TemporaryDirectory(prefix="sadari-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        Multiprocess(config, listeners).run()
    return True


def _allow_sockets(count: int) -> None:
    """The usual soft limit of 256 or 1,024 open files would turn an audience away."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = count + BACKLOG if hard == resource.RLIM_INFINITY else min(hard, count + BACKLOG)
    # macOS refuses more than a maximum of its own, which `hard` does not show.
    for attempt in (min(wanted, 10_240), wanted):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, attempt), hard))
