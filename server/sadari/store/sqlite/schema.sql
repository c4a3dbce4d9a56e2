-- A deleted room keeps its row, with no name, until its entries have been purged.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    name TEXT UNIQUE,
    seq INTEGER NOT NULL,
    part INTEGER NOT NULL,
    at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX rooms_by_expiry ON rooms (expires_at);

CREATE TABLE entries (
    room INTEGER NOT NULL REFERENCES rooms,
    seq INTEGER NOT NULL,
    part INTEGER NOT NULL,
    at INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (room, seq, part)
) WITHOUT ROWID;

CREATE TABLE snapshots (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    data BLOB NOT NULL
);

CREATE TABLE rounds (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (room, number)
);

CREATE TABLE codes (
    code TEXT PRIMARY KEY,
    room TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX codes_by_expiry ON codes (expires_at);
