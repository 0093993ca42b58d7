-- Every version of IDENTITY.md. The last one holds.
CREATE TABLE identity_versions (
    version integer PRIMARY KEY,
    at timestamptz NOT NULL,
    author text NOT NULL,
    route text NOT NULL,
    text text,                           -- NULL once the owner has erased it
    proposal text,
    is_written boolean NOT NULL          -- false until the file has it
);

-- They are all kept, so that a refused one is never made again.
CREATE TABLE identity_proposals (
    id text PRIMARY KEY,
    day date NOT NULL,                   -- on which it was made, and then on which it was asked
    at timestamptz NOT NULL,
    shift interval NOT NULL,             -- from the clock, if its review was given a `now`
    base integer NOT NULL,               -- the version that it changes
    line text NOT NULL,
    reason text NOT NULL,
    state text NOT NULL,
    task_id text
);
CREATE UNIQUE INDEX ON identity_proposals ((true)) WHERE state IN ('waiting', 'pending');

CREATE TABLE drift_days (day date PRIMARY KEY, checked integer NOT NULL, strayed integer NOT NULL);

CREATE TABLE drift_rules (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    day date NOT NULL REFERENCES drift_days ON DELETE CASCADE,
    version integer NOT NULL,
    text text NOT NULL,
    checked integer NOT NULL,
    broken integer NOT NULL,
    examples text[] NOT NULL             -- ids of chats and messages, never their words
);
CREATE INDEX ON drift_rules (day);
