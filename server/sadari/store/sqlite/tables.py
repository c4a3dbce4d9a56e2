"""The store's operations as blocking SQL, all called from one thread."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from sadari.store.clock import now_ms
from sadari.store.common import fills_read, head_after
from sadari.store.interface import Access, Alarm, AlarmChange, Commit, Conflict, Entry, Position
from sadari.store.sqlite.file import connect, transaction
from sadari.store.sqlite.lock import lock_for_serving
from sadari.store.sqlite.read_only import connect_read_only
from sadari.store.sqlite.space import ROOM_TABLES, Space

ROWS_PER_INSERT = 100
LIVING_ROOM = "(SELECT id FROM rooms WHERE name = ? AND expires_at > ?)"


class Tables:
    """One open file. Each public method does what the `Store` method of its name does."""

    def __init__(self, path: Path, room_life_ms: int, access: Access) -> None:
        self._room_life_ms = room_life_ms
        self.check_unchanged: Callable[[], None] = lambda: None
        with ExitStack() as cleanup:
            if access is Access.READ:
                self._connection, self.check_unchanged = connect_read_only(path, cleanup)
            else:
                self._connection = cleanup.enter_context(closing(connect(path)))
            if access is Access.SERVE:
                cleanup.enter_context(closing(lock_for_serving(path)))
            self._cleanup = cleanup.pop_all()
        self._execute = self._connection.execute
        self.space = Space(path, self._connection)

    def append(self, room: str, commit: Commit) -> None:
        head = head_after(commit)
        self.space.require(commit)
        with transaction(self._connection):
            room_id = self._room_at(room, commit.expected) or self._create(room)
            self._execute(
                "UPDATE rooms SET seq = ?, part = ?, at = ?, expires_at = ? WHERE id = ?",
                (*head, now_ms() + max(self._room_life_ms, commit.life_ms), room_id),
            )
            for start in range(0, len(commit.entries), ROWS_PER_INSERT):
                self._insert(room_id, commit.entries[start : start + ROWS_PER_INSERT])
            if commit.snapshot is not None:
                self._execute("REPLACE INTO snapshots VALUES (?, ?)", (room_id, commit.snapshot))
            for number, data in commit.rounds.items():
                self._execute("REPLACE INTO rounds VALUES (?, ?, ?)", (room_id, number, data))
            if commit.alarm is not None:
                self._change_alarm(room_id, commit.alarm)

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

    def head(self, room: str) -> Position | None:
        rows = self._execute(f"SELECT seq, part, at FROM rooms WHERE id = {LIVING_ROOM}", (room, now_ms()))
        return next((Position(*row) for row in rows.fetchall()), None)

    def size(self, room: str) -> int:
        query = f"SELECT total(length(data)) FROM {{}} WHERE room = {LIVING_ROOM}"
        return sum(
            int(self._execute(query.format(table), (room, now_ms())).fetchone()[0]) for table in ROOM_TABLES
        )

    def snapshot(self, room: str) -> bytes | None:
        return self._blob(f"SELECT data FROM snapshots WHERE room = {LIVING_ROOM}", room, now_ms())

    def rounds(self, room: str, first: int, last: int) -> dict[int, bytes]:
        rows = self._execute(
            f"SELECT number, data FROM rounds WHERE room = {LIVING_ROOM} AND number BETWEEN ? AND ? "
            "ORDER BY number",
            (room, now_ms(), first, last),
        )
        return dict(rows)

    def round(self, room: str, number: int) -> bytes | None:
        query = f"SELECT data FROM rounds WHERE room = {LIVING_ROOM} AND number = ?"
        return self._blob(query, room, now_ms(), number)

    def delete(self, room: str, expected: Position) -> None:
        with transaction(self._connection):
            self._room_at(room, expected)
            self._mark_deleted(room)

    def force_delete(self, room: str) -> bool:
        with transaction(self._connection):
            existed = self.head(room) is not None
            self._mark_deleted(room)
        return existed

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

    def claim_alarms(self, now: int, lease_ms: int, limit: int) -> list[Alarm]:
        # CROSS JOIN makes SQLite start from the due alarms, and not from all living rooms.
        query = (
            "SELECT name, group_number, alarms.at, id FROM alarms CROSS JOIN rooms ON id = room "
            "WHERE due_at <= ? AND expires_at > ? ORDER BY due_at LIMIT ?"
        )
        # Mostly nothing is due, and then no lock is taken.
        if not self._execute(query, (now, now_ms(), 1)).fetchall():
            return []
        with transaction(self._connection):
            due = self._execute(query, (now, now_ms(), limit)).fetchall()
            ids, marks = [room_id for *_, room_id in due], ", ".join("?" * len(due))
            self._execute(f"UPDATE alarms SET due_at = ? WHERE room IN ({marks})", (now + lease_ms, *ids))
        return [Alarm(room, group, str(at)) for room, group, at, _ in due]

    def confirm_alarm(self, alarm: Alarm) -> bool:
        query = f"SELECT 1 FROM alarms WHERE room = {LIVING_ROOM} AND at = ?"
        return bool(self._execute(query, (alarm.room, now_ms(), int(alarm.id))).fetchall())

    def postpone_alarm(self, alarm: Alarm, until: int) -> None:
        change = f"UPDATE alarms SET due_at = ? WHERE room = {LIVING_ROOM} AND at = ?"
        with transaction(self._connection):
            self._execute(change, (until, alarm.room, now_ms(), int(alarm.id)))

    def count_rooms(self) -> int:
        return int(
            self._execute("SELECT count(*) FROM rooms WHERE expires_at > ?", (now_ms(),)).fetchone()[0]
        )

    def rooms_after(self, room: str, limit: int) -> list[str]:
        query = "SELECT name FROM rooms WHERE name > ? AND expires_at > ? ORDER BY name LIMIT ?"
        return [name for (name,) in self._execute(query, (room, now_ms(), limit))]

    def close(self) -> None:
        self._cleanup.close()

    def _room_at(self, room: str, expected: Position | None) -> int | None:
        """The room's row id, or None for a new room. Raises `Conflict` unless its head is `expected`."""
        query = f"SELECT id, seq, part, at FROM rooms WHERE id = {LIVING_ROOM}"
        row = self._execute(query, (room, now_ms())).fetchone()
        if (row[1:] if row else None) != expected:
            raise Conflict
        return row[0] if row else None

    def _create(self, room: str) -> int | None:
        self._mark_deleted(room)
        return self._execute("INSERT INTO rooms VALUES (NULL, ?, 0, 0, 0, 0)", (room,)).lastrowid

    def _insert(self, room_id: int | None, entries: Sequence[Entry]) -> None:
        """One statement, because `executemany` would wait for the GIL again after every row."""
        rows = ", ".join(["(?, ?, ?, ?, ?)"] * len(entries))
        values = [value for position, data in entries for value in (room_id, *position, data)]
        self._execute(f"INSERT INTO entries VALUES {rows}", values)

    def _change_alarm(self, room_id: int | None, change: AlarmChange) -> None:
        if change.at is None:
            self._execute("DELETE FROM alarms WHERE room = ?", (room_id,))
        else:
            self._execute(
                "INSERT INTO alarms VALUES (:room, :at, :at, :group) "
                "ON CONFLICT (room) DO UPDATE SET at = :at, due_at = :at",
                {"room": room_id, **change._asdict()},
            )

    def _mark_deleted(self, room: str) -> None:
        """Hide a room and free its name. `Space.purge` erases its rows later."""
        self._execute("UPDATE rooms SET name = NULL, expires_at = 0 WHERE name = ?", (room,))

    def _blob(self, query: str, *parameters: str | int) -> bytes | None:
        return next((data for (data,) in self._execute(query, parameters).fetchall()), None)
