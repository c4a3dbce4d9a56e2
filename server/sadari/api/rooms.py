"""HTTP routes for making, finding and reading rooms."""

import asyncio
import time
from functools import partial

import msgspec
import segno
from starlette.requests import Request
from starlette.responses import Response

from sadari.api.admission import address_of
from sadari.api.replies import Download, json_reply, read_body
from sadari.api.worker import worker_of
from sadari.hub import archive
from sadari.hub.pacing import Turns
from sadari.protocol.decoding import Reader
from sadari.protocol.http import NewRoom, QrCode, QrRequest, RoomFound, RoomKeys, RoomSnapshot
from sadari.protocol.totals import totals_view
from sadari.protocol.views import state_view
from sadari.room.state import Room
from sadari.rules.reading import read_whole_number
from sadari.rules.refusal import ErrorCode, Refusal, forbidden, wrong_code

MAX_QR_BYTES_IN_PLACE = 400
# With more players than this, a room changes too often to encode its state anew for whoever arrives.
LARGE_ROOM_PLAYERS = 50

_read_new_room = Reader(msgspec.json.Decoder(NewRoom))
_read_qr_request = Reader(msgspec.json.Decoder(QrRequest))


async def create_room(request: Request) -> Response:
    return json_reply(await make_room(request, _read_new_room(await read_body(request) or b"{}")), 201)


async def make_room(request: Request, asked: NewRoom) -> RoomKeys:
    """A new room, if the request may have one."""
    worker = worker_of(request)
    if not worker.admission.allows_origin(request):
        raise forbidden("origin", "Pages of another origin cannot make rooms here.")
    await worker.admission.new_rooms.spend(address_of(request))
    return await worker.hub.create_room(asked)


async def find_room(request: Request) -> Response:
    worker = worker_of(request)
    room = await worker.hub.find_room(request.path_params["code"])
    await worker.admission.count_guess(address_of(request), is_right=room is not None)
    if room is None:
        raise wrong_code()
    return json_reply(RoomFound(room=room))


async def read_room(request: Request) -> Response:
    if "recent" in request.query_params:
        return await _read_recent_room(request)
    hub = worker_of(request).hub
    room = await hub.current(request.path_params["room"])
    await hub.resources.turns.wait()
    return json_reply(_snapshot_of(room))


async def _read_recent_room(request: Request) -> Response:
    """The room for someone whose socket will resume from it. A large room's may be up to a second old.

    Thousands may arrive together, and share one encoding.
    """
    worker = worker_of(request)
    open_room = worker.hub.room(request.path_params["room"])
    room = await open_room.current()
    players = max(len(room.seats), len(room.round.players) if room.round else 0)
    key = (room.id, int(time.monotonic())) if players > LARGE_ROOM_PLAYERS else (room.id, room.seq, room.at)
    download = await worker.snapshots.get(key, partial(_encode, room, worker.hub.resources.turns))
    now = open_room.writer.clock.now()
    return download.reply(request, {"cache-control": "no-store", "sadari-now": str(now)})


def _snapshot_of(room: Room) -> RoomSnapshot:
    return RoomSnapshot(seq=room.seq, at=room.at, state=state_view(room))


async def _encode(room: Room, turns: Turns) -> Download:
    await turns.wait()
    return await asyncio.to_thread(Download.of, msgspec.json.encode(_snapshot_of(room)), "application/json")


async def read_totals(request: Request) -> Response:
    hub = worker_of(request).hub
    room = await hub.current(request.path_params["room"])
    await hub.resources.turns.wait()
    return json_reply(totals_view(room))


async def read_events(request: Request) -> Response:
    hub, after = worker_of(request).hub, read_whole_number(request.query_params.get("after", 0))
    if after is None:
        raise Refusal(ErrorCode.BAD_MESSAGE, "`after` is the `seq` of an event, or 0 for all.")
    room = await hub.current(request.path_params["room"])
    await hub.resources.turns.wait()
    return json_reply(await archive.event_page(hub.resources.store, room, after))


async def make_qr_code(request: Request) -> Response:
    text = _read_qr_request(await read_body(request)).text
    await worker_of(request).admission.qr_codes.spend(address_of(request), cost=1 + len(text.encode()) // 100)
    draw = partial(_qr_code, text)
    is_slow = len(text.encode()) > MAX_QR_BYTES_IN_PLACE
    return json_reply(await worker_of(request).exporter.run(draw, address_of(request)) if is_slow else draw())


def _qr_code(text: str) -> QrCode:
    # Any mask scans; trying all eight for the best takes most of the time.
    matrix = segno.make_qr(text.encode(), error="m", mask=2).matrix
    return QrCode(rows=["".join(map(str, row)) for row in matrix])
