-- Every table but `events` is a projection of the log.

CREATE TABLE progress (
    seq bigint NOT NULL,        -- the last log record applied
    checksum text NOT NULL,     -- that record's, to notice another home's log
    spoken bigint NOT NULL,     -- the last record that held segments
    watermark bigint NOT NULL,  -- the last record that the worker has understood
    rows bigint NOT NULL,       -- segments ever stored
    changes bigint NOT NULL     -- segments ever stored or revised
);
INSERT INTO progress VALUES (0, '', 0, 0, 0, 0);

CREATE TABLE segments (
    row bigint PRIMARY KEY,     -- counts from 0, and addresses the search index
    id text NOT NULL UNIQUE,
    text text NOT NULL,
    speaker text,
    is_owner boolean NOT NULL,
    said_at timestamptz NOT NULL,
    ended_at timestamptz NOT NULL,
    conversation text NOT NULL,
    source text NOT NULL,
    origin text NOT NULL,
    scope text NOT NULL,
    scope_given boolean NOT NULL,
    stored_at timestamptz NOT NULL,
    seq bigint NOT NULL,
    change bigint NOT NULL UNIQUE
);
CREATE INDEX ON segments (said_at, row);
CREATE INDEX ON segments (conversation, said_at, row);
CREATE INDEX ON segments (seq);

CREATE TABLE conversations (
    id text PRIMARY KEY,
    channel text,               -- set when silence, not the sender, drew its boundaries
    started_at timestamptz NOT NULL,
    ended_at timestamptz NOT NULL,
    closed boolean NOT NULL DEFAULT false,
    title text,
    changed_seq bigint NOT NULL,
    titled_seq bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON conversations (started_at);
CREATE INDEX ON conversations (channel, started_at) WHERE channel IS NOT NULL;
CREATE INDEX ON conversations (ended_at) WHERE titled_seq < changed_seq;

CREATE TABLE day_summaries (day date PRIMARY KEY, text text NOT NULL);

CREATE TABLE notes (
    id text PRIMARY KEY,
    title text NOT NULL,
    text text NOT NULL,
    origin text NOT NULL,
    updated_at timestamptz NOT NULL
);

CREATE TABLE events (
    milliseconds bigint NOT NULL,  -- with `serial`, the entry's id in the audit stream
    serial bigint NOT NULL,
    at timestamptz NOT NULL,
    creature text NOT NULL,
    task_id text,
    event jsonb NOT NULL,
    PRIMARY KEY (milliseconds, serial)
);
CREATE INDEX ON events (at);
CREATE INDEX ON events (creature, milliseconds, serial);
CREATE INDEX ON events (task_id) WHERE task_id IS NOT NULL;
