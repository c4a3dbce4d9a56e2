"""HTTP routes for a room's rounds: the list, each record, and its exports."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from sadari.api.exporting import Export, is_heavy
from sadari.api.gate import address_of
from sadari.api.replies import Download, json_reply
from sadari.api.worker import Worker, worker_of
from sadari.live import archive
from sadari.live.formats import RoundMark
from sadari.rules.reading import read_whole_number
from sadari.rules.records import Round


async def list_rounds(request: Request) -> Response:
    hub = worker_of(request).hub
    room = await hub.current(request.path_params["room"])
    return json_reply(await archive.round_list(hub.services.store, room, hub.services.limits.room_life_s))


async def read_round(request: Request) -> Response:
    """A whole audience asks for the record as a round ends, so each download is made once."""
    worker = worker_of(request)
    typed_number, _, suffix = request.path_params["round"].partition(".")
    number, export = (
        read_whole_number(typed_number) or 0,
        Export.asked(suffix or "json", request.query_params),
    )
    store, room = worker.hub.services.store, await worker.hub.current(request.path_params["room"])
    source = (
        room.running
        if room.running and number == room.rounds
        else await archive.round_mark(store, room, number)
    )

    async def make() -> Download:
        round = await archive.read_record(store, room.id, source) if isinstance(source, RoundMark) else source
        return await _render(worker, round, export)

    key = (room.id, source, export)
    if export.suffix != "json" and key not in worker.downloads:
        worker.gate.exports.spend(address_of(request))
    disposition = (
        f'{"inline" if suffix == "txt" else "attachment"}; filename="sadari-round-{number}.{suffix}"'
    )
    download = await worker.downloads.get(key, make)
    return download.reply(request, {"content-disposition": disposition} if suffix else {})


async def _render(worker: Worker, round: Round, export: Export) -> Download:
    if export.suffix == "json":
        # Compressing is most of this work, and it lets go of the GIL.
        return await asyncio.to_thread(export.render, round)
    return (
        await worker.exporter.run(partial(export.render, round)) if is_heavy(round) else export.render(round)
    )
