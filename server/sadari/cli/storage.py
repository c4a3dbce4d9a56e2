"""The flags that say where rooms are kept."""

from dataclasses import dataclass
from pathlib import Path

from cyclopts import Parameter
from platformdirs import user_data_path


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Storage:
    """
    Parameters
    ----------
    redis
        Keep rooms in the Redis at this URL: redis://, rediss://, redis+sentinel:// or redis+cluster://.
    data
        Without Redis, keep rooms in this SQLite file. By default it is in your data folder.
    wait_replicas
        Acknowledge a command only once this many Redis replicas hold it.
    """

    redis: str | None = None
    data: Path | None = None
    wait_replicas: int = 0

    @property
    def file(self) -> Path:
        return (self.data or user_data_path("sadari") / "rooms.sqlite3").expanduser()
