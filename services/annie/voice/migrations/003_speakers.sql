-- The owner's key is empty, so that the voiceprint follows a change of ANNIE_OWNER. A child can be
-- marked without a voiceprint.
CREATE TABLE people (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    is_child INTEGER NOT NULL DEFAULT 0,
    model TEXT,
    voiceprint BLOB,
    seconds REAL NOT NULL DEFAULT 0
);

-- The sound of turns, as Ogg Opus, while ANNIE_KEEP_AUDIO_DAYS is set.
CREATE TABLE recordings (
    segment TEXT PRIMARY KEY,
    said_at REAL NOT NULL,
    ended_at REAL NOT NULL,
    sound BLOB NOT NULL
);
CREATE INDEX recordings_by_time ON recordings (said_at);
