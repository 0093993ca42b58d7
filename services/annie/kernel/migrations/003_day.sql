-- A message that the gate has given up on is `dropped`.
ALTER TABLE outbox
    ADD COLUMN manner jsonb NOT NULL DEFAULT '{}',
    ADD COLUMN picture bytea,
    ADD COLUMN reason text NOT NULL DEFAULT 'It was asked for.',
    ADD COLUMN expires_at timestamptz,
    ADD COLUMN shift interval NOT NULL DEFAULT '0',  -- how far a given `now` was from the clock
    ADD COLUMN owes_copy boolean NOT NULL DEFAULT false;  -- to ANNIE_NOTIFY_URLS
CREATE INDEX ON outbox (at);
CREATE INDEX ON outbox (seq) WHERE state IN ('waiting', 'sending') OR owes_copy;
DROP INDEX outbox_seq_idx;

-- What the owner has told her in words, and which channels have come for their messages.
CREATE TABLE preferences (name text PRIMARY KEY, value jsonb NOT NULL);

-- How far each routine's timetable has been followed.
CREATE TABLE timetable (routine text PRIMARY KEY, through timestamptz NOT NULL);

CREATE TABLE runs (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,                 -- from the routine and its day, so that it fires once
    routine text NOT NULL,
    state text NOT NULL,
    due_at timestamptz NOT NULL,
    late_at timestamptz,                 -- when it is no longer worth running
    shift interval NOT NULL DEFAULT '0',
    worker text,
    claimed_at timestamptz,
    attempts integer NOT NULL DEFAULT 0
);
CREATE INDEX ON runs (seq) WHERE state IN ('due', 'running');
CREATE INDEX ON runs (routine, seq);

CREATE TABLE reminders (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    text text NOT NULL,
    next_at timestamptz,
    recurrence jsonb,                    -- a rule in wall time, with its zone
    promise text,                        -- when that is closed, this is not needed
    changed_at timestamptz NOT NULL
);
CREATE INDEX ON reminders (next_at);
