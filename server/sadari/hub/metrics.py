"""Prometheus figures. Under `--workers` each process writes them to a shared folder, and any can sum them."""

import os
import sys
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SOCKETS = Gauge("sadari_sockets", "Open websockets", multiprocess_mode="livesum")
ROOMS = Gauge("sadari_rooms_loaded", "Rooms in workers' memory", multiprocess_mode="livesum")
ROOMS_CREATED = Counter("sadari_rooms_created", "Rooms made")
COMMANDS = Counter("sadari_commands", "Commands answered, by `ack` or the error's code", ["outcome"])
ACKS = COMMANDS.labels("ack")
EVENTS = Counter("sadari_events", "Events stored")
CLOSES = Counter("sadari_socket_closes", "Sockets that the hub closed, by close code", ["code"])
CONFLICTS = Counter("sadari_commit_conflicts", "Commits decided again because another worker was first")
ROLLBACKS = Counter("sadari_rollbacks", "Times that a worker found a room's log to have gone back")
STORE_FAILURES = Counter("sadari_store_failures", "Reads and commits that the store did not confirm")
COMMIT_SECONDS = Histogram(
    "sadari_commit_seconds", "Time to store a commit", buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2)
)


def exposition() -> bytes:
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if folder is None:
        return generate_latest(REGISTRY)
    _forget_dead_workers(Path(folder))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(folder: Path) -> None:
    """A killed worker cannot take its own sockets out of the count."""
    if sys.platform == "win32":
        # Signal 0 is Ctrl-C there, and a hub has one worker.
        return
    for file in folder.glob("gauge_livesum_*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except ProcessLookupError:
            file.unlink(missing_ok=True)
