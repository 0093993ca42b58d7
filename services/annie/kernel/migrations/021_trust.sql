-- How things turned out. It holds no words, and outlives the tasks and messages that it names.
CREATE TABLE signals (
    id text PRIMARY KEY,                 -- from what happened, so that it counts once
    kind text NOT NULL,
    domain text NOT NULL,
    at timestamptz NOT NULL,
    task_id text,
    message_id text,
    reaction_id text,
    edited float8
);
CREATE INDEX ON signals (at);
CREATE INDEX ON signals (message_id) WHERE message_id IS NOT NULL;

-- The latest time that she lowered her autonomy in each domain.
CREATE TABLE lowerings (
    domain text PRIMARY KEY,
    kind text NOT NULL,                  -- of the signal that made it a mistake
    since timestamptz NOT NULL,
    until timestamptz NOT NULL,          -- brought forward if the owner lifts it
    judged_to timestamptz NOT NULL       -- no signal up to here counts towards another
);

-- Standing approvals to send routine replies.
CREATE TABLE trials (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    account text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    recipients text[] NOT NULL,
    state text NOT NULL,
    proposed_at timestamptz NOT NULL,
    ends_at timestamptz,
    is_warned boolean NOT NULL DEFAULT false  -- the owner was told that it ends soon
);
CREATE UNIQUE INDEX ON trials ((true)) WHERE state IN ('proposed', 'running', 'kept');

CREATE TABLE routine_replies (
    draft text PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    trial text REFERENCES trials ON DELETE SET NULL,
    version integer NOT NULL,            -- the one that the notice shows
    task_id text NOT NULL,               -- the order that wrote it
    state text NOT NULL,
    at timestamptz NOT NULL,
    goes_at timestamptz,                 -- set once the notice is delivered
    closed_at timestamptz
);
CREATE INDEX ON routine_replies (at);
CREATE INDEX ON turns (session, at) WHERE role = 'user';

ALTER TABLE approvals ADD COLUMN decided_at timestamptz;
ALTER TABLE drafts ADD COLUMN discarded_at timestamptz;
CREATE INDEX ON drafts (discarded_at) WHERE discarded_at IS NOT NULL;
CREATE INDEX ON sendings (at);
