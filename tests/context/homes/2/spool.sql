BEGIN TRANSACTION;
CREATE TABLE chunks (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    rate INTEGER NOT NULL,
    samples INTEGER NOT NULL,
    arrived_at REAL NOT NULL,
    pcm BLOB NOT NULL
, source TEXT NOT NULL DEFAULT 'omi-audio', age REAL NOT NULL DEFAULT 0, is_late INTEGER NOT NULL DEFAULT 0, is_last INTEGER NOT NULL DEFAULT 0);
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
INSERT INTO "fragments" VALUES(1,NULL,'omi-4e01d78f51069d37da206403','The plumber comes at noon.','Noor',1,0.0,2.0,1.7987119090423829555e+09,1.79871191104238295553e+09,0,1);
CREATE TABLE notes (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "notes" VALUES('arrival:summary','{"since": 1798711911.114769, "audio": 0, "before": 0, "at": 1798711911.114769, "battery": null}');
INSERT INTO "notes" VALUES('arrival:transcript','{"since": 1798711911.042383, "audio": 0, "before": 0, "at": 1798711911.042383, "battery": null}');
INSERT INTO "notes" VALUES('forgot_at','1798711911.5905');
INSERT INTO "notes" VALUES('timeline','{"origin": 1798711909.042383, "start": 0.0, "end": 2.0, "said_at": 1798711909.042383, "arrived_at": 1798711911.042383}');
CREATE TABLE outgoing (seq INTEGER PRIMARY KEY AUTOINCREMENT, heard TEXT NOT NULL);
CREATE TABLE people (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    is_child INTEGER NOT NULL DEFAULT 0,
    model TEXT,
    voiceprint BLOB,
    seconds REAL NOT NULL DEFAULT 0
, whisper BLOB);
CREATE TABLE recordings (
    segment TEXT PRIMARY KEY,
    said_at REAL NOT NULL,
    ended_at REAL NOT NULL,
    sound BLOB NOT NULL
);
CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    route TEXT NOT NULL,
    text TEXT NOT NULL,
    said_at REAL NOT NULL,
    due_at REAL NOT NULL,
    is_whispered INTEGER NOT NULL,
    is_thought INTEGER NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE seen (digest TEXT PRIMARY KEY, expires_at REAL NOT NULL) WITHOUT ROWID;
INSERT INTO "seen" VALUES('12210ceede5b16f33fd74dda',1.79871221104238295561e+09);
CREATE TABLE spells (
    id TEXT PRIMARY KEY,
    level TEXT NOT NULL,
    cause TEXT NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,         -- infinite until it is ended
    told INTEGER NOT NULL        -- the kernel has it, or has no need of it
);
CREATE INDEX fragments_by_omi_id ON fragments (omi_id);
CREATE INDEX fragments_by_sentence ON fragments (sentence);
CREATE INDEX fragments_unsent ON fragments (seq) WHERE NOT sent;
CREATE INDEX seen_by_expiry ON seen (expires_at);
CREATE INDEX chunks_by_stream ON chunks (source, is_late, seq, rate, samples, arrived_at, age, is_last);
CREATE INDEX recordings_by_time ON recordings (said_at);
CREATE INDEX spells_by_end ON spells (until);
CREATE INDEX spells_untold ON spells (id) WHERE NOT told;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('fragments',1);
INSERT INTO "sqlite_sequence" VALUES('outgoing',2);
COMMIT;
PRAGMA user_version = 5;
