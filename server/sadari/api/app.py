"""Puts the routes together, and starts and stops what they share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from sadari.api import assets, history, ladder, lists, pages, previews, rooms, rounds, service
from sadari.api.admission import Admission
from sadari.api.garbage import Collector
from sadari.api.headers import SecurityHeaders
from sadari.api.logs import configure_logs
from sadari.api.redirects import RelativeRedirects
from sadari.api.replies import Download, error_reply
from sadari.api.settings import Settings
from sadari.api.socket.route import room_socket
from sadari.api.unsent import UnsentBudget
from sadari.api.web_client import WebFolder
from sadari.api.worker import Worker
from sadari.hub.hub import Hub
from sadari.hub.limits import MIB
from sadari.hub.offload import ResultCache, SideProcess
from sadari.hub.resources import Resources
from sadari.rules.refusal import Refusal
from sadari.store.interface import StoreUnavailable

DOWNLOAD_CACHE_BYTES = 64 << 20

_ROUTES = [
    Route("/assets/{path:path}", assets.asset),
    Route("/api/rooms", rooms.create_room, methods=["POST"]),
    Route("/api/codes/{code}", rooms.find_room),
    Route("/api/rooms/{room}", rooms.read_room),
    Route("/api/rooms/{room}/events", rooms.read_events),
    Route("/api/rooms/{room}/rounds", rounds.list_rounds),
    Route("/api/rooms/{room}/rounds/{round}", rounds.read_round),
    Route("/api/rooms/{room}/totals", rooms.read_totals),
    Route("/api/rooms/{room}/history.csv", history.read_history),
    Route("/api/draws", ladder.create_draw, methods=["POST"]),
    Route("/api/bills", ladder.split_bill),
    Route("/api/lists", lists.read_list, methods=["POST"]),
    Route("/api/qr", rooms.make_qr_code, methods=["POST"]),
    Route("/api/beacon", service.beacon),
    Route("/api/schema", service.schema),
    Route("/healthz", service.alive),
    Route("/readyz", service.ready),
    Route("/metrics", service.metrics),
    *(Route(path, partial(pages.page, modules)) for path, modules in pages.PAGES.items()),
    Route("/preview.png", previews.picture),
    *(Route(f"{path}/preview.png", previews.picture) for path in pages.PAGES if path.startswith("/r/")),
]


def create_app(settings: Settings) -> ASGIApp:
    configure_logs()

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
        resources = Resources(
            await settings.open_store(), settings.limits, settings.beacon_chain, settings.beacon_relays
        )
        resources.tasks.repeat(Collector().step)
        try:
            downloads = ResultCache[Download](DOWNLOAD_CACHE_BYTES)
            admission = Admission(settings, resources.store)
            unsent = UnsentBudget(settings.limits.max_unsent_mib * MIB)
            worker = Worker(settings, Hub(resources), admission, downloads, SideProcess(), unsent)
            yield {"worker": worker, "web_folder": WebFolder()}
        finally:
            await resources.close()

    handlers = dict.fromkeys([Refusal, StoreUnavailable, HTTPException], error_reply)
    http = SecurityHeaders(
        RelativeRedirects(Starlette(routes=_ROUTES, exception_handlers=handlers, lifespan=lifespan))
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # Sockets skip the HTTP middleware, whose frames each would hold for as long as it is open.
        if scope["type"] == "websocket":
            await room_socket(scope, receive, send, scope["path"].removeprefix("/ws/"))
        else:
            await http(scope, receive, send)

    return app
