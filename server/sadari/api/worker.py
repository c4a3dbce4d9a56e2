"""The state that the routes of one worker process share."""

from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from sadari.api.admission import Admission
from sadari.api.replies import Download
from sadari.api.serving.keepalive import Keepalive
from sadari.api.settings import Settings
from sadari.api.unsent import UnsentBudget
from sadari.hub.hub import Hub
from sadari.hub.offload import ResultCache, SideProcess
from sadari.lists.queue import ListReaders

SNAPSHOT_CACHE_BYTES = 8 << 20


@dataclass(frozen=True)
class Worker:
    """What every route on this process shares."""

    settings: Settings
    hub: Hub
    admission: Admission
    downloads: ResultCache[Download]
    exporter: SideProcess
    unsent: UnsentBudget
    snapshots: ResultCache[Download] = field(default_factory=lambda: ResultCache(SNAPSHOT_CACHE_BYTES))
    list_readers: ListReaders = field(default_factory=ListReaders)
    keepalive: Keepalive = field(default_factory=Keepalive)


def worker_of(connection: HTTPConnection) -> Worker:
    worker: Worker = connection.scope["state"]["worker"]
    return worker
