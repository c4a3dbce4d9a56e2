"""The store's operations as blocking SQL, all called from one thread."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sadari.store.clock import now_ms
from sadari.store.common import fills_read, head_after
from sadari.store.interface import Commit, Conflict, Entry, Position, StoreUnavailable
from sadari.store.sqlite.file import connect, transaction

# Deleting writes to the disk too, so appending stops while there is still space for that.
RESERVE_BYTES = 32 * 2**20
PURGE_BATCH = 5_000
ROWS_PER_INSERT = 100
LIVING_ROOM = "(SELECT id FROM rooms WHERE name = ? AND expires_at > ?)"


class Tables:
    def __init__(self, path: Path, room_life_ms: int) -> None:
        self._path = path
        self._room_life_ms = room_life_ms
        self._connection = connect(path)
        self._execute = self._connection.execute

    def append(self, room: str, commit: Commit) -> None:
        head = head_after(commit)
        self._require_space()
        with transaction(self._connection):
            room_id = self._room_at(room, commit.expected) or self._create(room)
            self._execute(
                "UPDATE rooms SET seq = ?, part = ?, at = ?, expires_at = ? WHERE id = ?",
                (*head, now_ms() + self._room_life_ms, room_id),
            )
            for start in range(0, len(commit.entries), ROWS_PER_INSERT):
                self._insert(room_id, commit.entries[start : start + ROWS_PER_INSERT])
            if commit.snapshot is not None:
                self._execute("REPLACE INTO snapshots VALUES (?, ?)", (room_id, commit.snapshot))
            for number, data in commit.rounds.items():
                self._execute("REPLACE INTO rounds VALUES (?, ?, ?)", (room_id, number, data))

    def read(self, room: str, seq: int, part: int, limit: int) -> list[Entry]:
        rows = self._execute(
            f"SELECT seq, part, at, data FROM entries WHERE room = {LIVING_ROOM} AND (seq, part) >= (?, ?) "
            "ORDER BY seq, part LIMIT ?",
            (room, now_ms(), seq, part, limit),
        )
        page, size = [], 0
        with closing(rows):
            for *position, data in rows:
                page.append(Entry(Position(*position), data))
                size += len(data)
                if fills_read(len(page), size, limit):
                    break
        return page

    def snapshot(self, room: str) -> bytes | None:
        return self._blob(f"SELECT data FROM snapshots WHERE room = {LIVING_ROOM}", room, now_ms())

    def rounds(self, room: str) -> dict[int, bytes]:
        query = f"SELECT number, data FROM rounds WHERE room = {LIVING_ROOM} ORDER BY number"
        return dict(self._execute(query, (room, now_ms())))

    def round(self, room: str, number: int) -> bytes | None:
        query = f"SELECT data FROM rounds WHERE room = {LIVING_ROOM} AND number = ?"
        return self._blob(query, room, now_ms(), number)

    def delete(self, room: str, expected: Position) -> None:
        with transaction(self._connection):
            self._room_at(room, expected)
            self._retire(room)

    def purge(self) -> bool:
        """Erase a batch of what is deleted or expired, and say whether more is left."""
        with transaction(self._connection):
            self._execute("DELETE FROM codes WHERE expires_at <= ?", (now_ms(),))
            more = self._erase_rooms()
        # The write-ahead log still holds the erased pages as they were.
        self._execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return more

    def hold_code(self, code: str, room: str, life_ms: int) -> bool:
        now = now_ms()
        held = self._execute(
            "INSERT INTO codes VALUES (:code, :room, :until) ON CONFLICT (code) "
            "DO UPDATE SET room = :room, expires_at = :until WHERE room = :room OR expires_at <= :now",
            {"code": code, "room": room, "until": now + life_ms, "now": now},
        )
        return held.rowcount == 1

    def find_code(self, code: str) -> str | None:
        rows = self._execute("SELECT room FROM codes WHERE code = ? AND expires_at > ?", (code, now_ms()))
        return next((room for (room,) in rows.fetchall()), None)

    def release_code(self, code: str, room: str) -> None:
        self._execute("DELETE FROM codes WHERE code = ? AND room = ?", (code, room))

    def count_rooms(self) -> int:
        return int(
            self._execute("SELECT count(*) FROM rooms WHERE expires_at > ?", (now_ms(),)).fetchone()[0]
        )

    def rooms_after(self, room: str, limit: int) -> list[str]:
        query = "SELECT name FROM rooms WHERE name > ? AND expires_at > ? ORDER BY name LIMIT ?"
        return [name for (name,) in self._execute(query, (room, now_ms(), limit))]

    def close(self) -> None:
        self._connection.close()

    def _room_at(self, room: str, expected: Position | None) -> int | None:
        """The room's row id, or None if rightly there is none."""
        query = f"SELECT id, seq, part, at FROM rooms WHERE id = {LIVING_ROOM}"
        row = self._execute(query, (room, now_ms())).fetchone()
        if (row[1:] if row else None) != expected:
            raise Conflict
        return row[0] if row else None

    def _create(self, room: str) -> int | None:
        self._retire(room)
        return self._execute("INSERT INTO rooms VALUES (NULL, ?, 0, 0, 0, 0)", (room,)).lastrowid

    def _insert(self, room_id: int | None, entries: Sequence[Entry]) -> None:
        """One statement, because `executemany` would wait for the GIL again after every row."""
        rows = ", ".join(["(?, ?, ?, ?, ?)"] * len(entries))
        values = [value for position, data in entries for value in (room_id, *position, data)]
        self._execute(f"INSERT INTO entries VALUES {rows}", values)

    def _retire(self, room: str) -> None:
        self._execute("UPDATE rooms SET name = NULL, expires_at = 0 WHERE name = ?", (room,))

    def _erase_rooms(self) -> bool:
        """In batches, so that erasing a million entries holds up no other room."""
        budget = PURGE_BATCH
        query = "SELECT id FROM rooms WHERE expires_at <= ? ORDER BY expires_at LIMIT ?"
        for (room_id,) in self._execute(query, (now_ms(), budget)).fetchall():
            budget -= self._execute(
                "DELETE FROM entries WHERE (room, seq, part) IN "
                "(SELECT room, seq, part FROM entries WHERE room = ? LIMIT ?)",
                (room_id, budget),
            ).rowcount
            if not budget:
                self._execute("UPDATE rooms SET name = NULL, expires_at = 0 WHERE id = ?", (room_id,))
                return True
            self._execute("DELETE FROM rooms WHERE id = ?", (room_id,))
        return False

    def _blob(self, query: str, *parameters: str | int) -> bytes | None:
        return next((data for (data,) in self._execute(query, parameters).fetchall()), None)

    def _require_space(self) -> None:
        if shutil.disk_usage(self._path).free < RESERVE_BYTES:
            raise StoreUnavailable(
                f"The disk that holds {self._path} is full: less than {RESERVE_BYTES >> 20} MiB is free."
            )
