"""HTTP routes for a room's rounds: the list, each record, and its exports."""

import asyncio
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sadari.api.exporting import FORMATS, Export, is_heavy
from sadari.api.replies import Download, json_reply
from sadari.api.worker import Worker, worker_of
from sadari.live import archive
from sadari.room.state import Room
from sadari.rules.reading import read_whole_number
from sadari.rules.records import Round


async def list_rounds(request: Request) -> Response:
    hub = worker_of(request).hub
    room = await hub.current(request.path_params["room"])
    return json_reply(await archive.round_list(hub.services.store, room, hub.services.limits.room_life_s))


async def read_round(request: Request) -> Response:
    worker, query = worker_of(request), request.query_params
    typed_number, _, suffix = request.path_params["round"].partition(".")
    if suffix and suffix not in FORMATS:
        raise HTTPException(404, f"A round comes as .{', .'.join(FORMATS)}.")
    export = Export(suffix or "json", query.get("lang", "en"), query.get("who"))
    room = await worker.hub.current(request.path_params["room"])
    number = read_whole_number(typed_number) or 0
    download = await _download(worker, room, number, export)
    disposition = (
        f'{"inline" if suffix == "txt" else "attachment"}; filename="sadari-round-{number}.{suffix}"'
    )
    return download.reply(request, {"content-disposition": disposition} if suffix else {})


async def _download(worker: Worker, room: Room, number: int, export: Export) -> Download:
    """A whole audience asks for the record as a round ends, so each is made once."""
    if room.running and number == room.rounds:
        key = (room.id, room.seq, room.at, export)
        return await worker.downloads.get(key, partial(_render, worker, room.running, export))
    store = worker.hub.services.store
    mark = await archive.round_mark(store, room, number)

    async def from_the_log() -> Download:
        return await _render(worker, await archive.read_record(store, room.id, mark), export)

    return await worker.downloads.get((room.id, mark, export), from_the_log)


async def _render(worker: Worker, round: Round, export: Export) -> Download:
    if export.suffix == "json":
        # Compressing is most of this work, and it lets go of the GIL.
        return await asyncio.to_thread(export.render, round)
    return (
        await worker.exporter.run(partial(export.render, round)) if is_heavy(round) else export.render(round)
    )
