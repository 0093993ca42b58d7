BEGIN TRANSACTION;
CREATE TABLE chunks (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    rate INTEGER NOT NULL,
    samples INTEGER NOT NULL,
    arrived_at REAL NOT NULL,
    pcm BLOB NOT NULL
);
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
INSERT INTO "fragments" VALUES(1,NULL,'omi-1452561be72bf2c140cb0e7b','The plumber comes at noon.','Noor',1,0.0,2.0,1.79871186666314601893e+09,1.79871186866314601896e+09,0,1);
CREATE TABLE notes (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "notes" VALUES('arrival:summary','{"since": 1798711868.75627, "audio": 0, "before": 0, "at": 1798711868.75627}');
INSERT INTO "notes" VALUES('arrival:transcript','{"since": 1798711868.663146, "audio": 0, "before": 0, "at": 1798711868.663146}');
INSERT INTO "notes" VALUES('timeline','{"origin": 1798711866.663146, "start": 0.0, "end": 2.0, "said_at": 1798711866.663146, "arrived_at": 1798711868.663146}');
CREATE TABLE outgoing (seq INTEGER PRIMARY KEY AUTOINCREMENT, heard TEXT NOT NULL);
CREATE TABLE seen (digest TEXT PRIMARY KEY, expires_at REAL NOT NULL) WITHOUT ROWID;
INSERT INTO "seen" VALUES('12210ceede5b16f33fd74dda',1.79871216866314601904e+09);
CREATE INDEX fragments_by_omi_id ON fragments (omi_id);
CREATE INDEX fragments_by_sentence ON fragments (sentence);
CREATE INDEX fragments_unsent ON fragments (seq) WHERE NOT sent;
CREATE INDEX seen_by_expiry ON seen (expires_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('fragments',1);
INSERT INTO "sqlite_sequence" VALUES('outgoing',2);
COMMIT;
PRAGMA user_version = 1;
