"""Opening the file: whose it is, which version, and how it is written."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sadari.store.common import DEADLINE_S
from sadari.store.interface import StoreUnavailable

APPLICATION_ID = int.from_bytes(b"SDRI")
SCHEMA_VERSION = 1
SCHEMA = Path(__file__).with_name("schema.sql").read_text()
OWNER_ONLY = 0o600


def connect(path: Path) -> sqlite3.Connection:
    """Creates the file if need be. One that is foreign or newer is refused before anything is written."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(OWNER_ONLY)
    connection = sqlite3.connect(path, timeout=DEADLINE_S * 0.75, isolation_level=None)
    try:
        _prepare(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Locks first, so that no other process writes between a check and what follows from it."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    _is_blank(connection, path)
    # The file holds seeds. SQLite gives its -wal and -shm files the same mode.
    if path.stat().st_mode & 0o077:
        path.chmod(OWNER_ONLY)
    for setting in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
    with transaction(connection):
        if _is_blank(connection, path):
            for statement in SCHEMA.split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        # Written every time, so that a read-only file is found out at the start.
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _is_blank(connection: sqlite3.Connection, path: Path) -> bool:
    """Raises unless the file is blank, or ours in a version that we know."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return True
    if application != APPLICATION_ID:
        raise StoreUnavailable(f"{path} is another program's database, and was left untouched.")
    if version > SCHEMA_VERSION:
        raise StoreUnavailable(
            f"{path} was written by a newer Sadari (schema {version}; this one knows {SCHEMA_VERSION}), "
            "and was left untouched."
        )
    return False
