-- Neither table holds a word. What she thinks as she wakes is never stored.
CREATE TABLE awakenings (
    day date PRIMARY KEY,
    run text,                            -- NULL if it was skipped before it began
    taken_at timestamptz NOT NULL,       -- the time that its run took it to be
    began_at timestamptz NOT NULL,
    pages text[] NOT NULL,
    read text[] NOT NULL,
    ended_at timestamptz,
    ending text,
    seq bigserial                        -- the latest is the one that was last changed
);

-- The replies that drew on the journal, so that they are forgotten with it.
CREATE TABLE primed_chats (
    task_id text PRIMARY KEY,
    day date NOT NULL,
    at timestamptz NOT NULL,
    segments text[] NOT NULL,
    since timestamptz NOT NULL,
    until timestamptz NOT NULL
);
CREATE INDEX ON primed_chats (day);
