CREATE TABLE promise_findings (
    promise text NOT NULL,
    segment text NOT NULL,
    rests_on text[] NOT NULL,
    finding jsonb NOT NULL
);
CREATE INDEX ON promise_findings (promise);
CREATE INDEX ON promise_findings (segment);

CREATE TABLE promise_orders (
    seq bigint PRIMARY KEY,
    promise text NOT NULL,
    at timestamptz NOT NULL,
    change jsonb NOT NULL
);
CREATE INDEX ON promise_orders (promise);

-- Where the two tables above leave each promise, to find it by.
CREATE TABLE promises (
    id text PRIMARY KEY,
    state text NOT NULL,         -- never `expired`, which depends on the clock
    listed boolean NOT NULL,
    doubted boolean NOT NULL,    -- a model's opinion is wanted
    direction text NOT NULL,
    verb text NOT NULL,
    gist text NOT NULL,          -- `what`, folded
    said_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON promises (expires_at);
CREATE INDEX ON promises (verb, said_at);
