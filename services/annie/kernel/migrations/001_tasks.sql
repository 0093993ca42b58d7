CREATE TYPE priority AS ENUM ('REALTIME', 'HIGH', 'NORMAL', 'LOW', 'BACKGROUND');

CREATE TABLE tasks (
    seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    task_id text PRIMARY KEY,
    request_id text,
    name text NOT NULL,
    message text NOT NULL,
    priority priority NOT NULL,
    state text NOT NULL,
    channel text NOT NULL,
    origin text NOT NULL,
    session text,                   -- the conversation that it belongs to, if any
    created_at timestamptz NOT NULL,
    asked_at timestamptz NOT NULL,  -- `now`, if the request gave one
    finished_at timestamptz,
    answer jsonb,                   -- its citations carry the ids of the speech that it copies
    error text
);
CREATE UNIQUE INDEX ON tasks (request_id, (priority = 'REALTIME')) WHERE request_id IS NOT NULL;
CREATE INDEX ON tasks (priority, seq) WHERE finished_at IS NULL;
CREATE INDEX ON tasks (finished_at);
CREATE INDEX ON tasks (session, seq) WHERE session IS NOT NULL;
