-- None of these tables holds anybody's words.

-- The latest row is her present state. The rest are its history.
CREATE TABLE cycles (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL UNIQUE,             -- that of its run
    at timestamptz NOT NULL,
    noticed text[] NOT NULL,
    segments text[] NOT NULL,            -- the speech that moved her
    thought text,
    feeling jsonb NOT NULL,
    contact_at timestamptz NOT NULL,     -- what desire has grown since
    bump float8 NOT NULL,
    last_turn bigint NOT NULL,           -- the turns and reachings that it has taken in
    last_reaching bigint NOT NULL,
    desire float8 NOT NULL,
    threshold float8 NOT NULL,
    decision text NOT NULL,
    reason text,
    rule text,
    message text
);

-- Hashes of what she has perceived, so that nothing is new twice.
CREATE TABLE noticed (seq bigint GENERATED ALWAYS AS IDENTITY, key text PRIMARY KEY);
CREATE INDEX ON noticed (seq);

CREATE TABLE openings (
    key text PRIMARY KEY,
    opening jsonb NOT NULL,
    opens_at timestamptz NOT NULL,
    closes_at timestamptz NOT NULL,
    has_bumped boolean NOT NULL DEFAULT false
);

CREATE TABLE musings (day date PRIMARY KEY, spent integer NOT NULL);

-- Each time that she reached out. The limits count these, since a message can be forgotten.
CREATE TABLE reachings (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key text NOT NULL UNIQUE,            -- that of its opening
    at timestamptz NOT NULL,
    day date NOT NULL,                   -- in the zone that the owner had then
    also_at timestamptz,                 -- when the clock was found to be far behind `at`
    by_the_clock boolean NOT NULL,       -- false if its run was given a `now`
    after_turn bigint NOT NULL
);
