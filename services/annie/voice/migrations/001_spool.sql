-- SQLite. Times are seconds since 1970; `start` and `end` are Omi's offsets.

CREATE TABLE fragments (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    omi_id TEXT,
    sentence TEXT NOT NULL,
    text TEXT NOT NULL,
    speaker TEXT,
    is_owner INTEGER NOT NULL,
    start REAL NOT NULL,
    "end" REAL NOT NULL,
    said_at REAL NOT NULL,
    arrived_at REAL NOT NULL,
    opens INTEGER NOT NULL,
    sent INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX fragments_by_omi_id ON fragments (omi_id);
CREATE INDEX fragments_by_sentence ON fragments (sentence);
CREATE INDEX fragments_unsent ON fragments (seq) WHERE NOT sent;

CREATE TABLE chunks (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    rate INTEGER NOT NULL,
    samples INTEGER NOT NULL,
    arrived_at REAL NOT NULL,
    pcm BLOB NOT NULL
);

CREATE TABLE outgoing (seq INTEGER PRIMARY KEY AUTOINCREMENT, heard TEXT NOT NULL);

-- Digests of what has arrived, to know a retry. They hold no words.
CREATE TABLE seen (digest TEXT PRIMARY KEY, expires_at REAL NOT NULL) WITHOUT ROWID;
CREATE INDEX seen_by_expiry ON seen (expires_at);

CREATE TABLE notes (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
