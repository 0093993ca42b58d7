-- Her thoughts are not what happened: they are not in the log, and a rebuild leaves them alone.
CREATE TABLE thoughts (
    id text PRIMARY KEY,
    place bigint GENERATED ALWAYS AS IDENTITY,
    at timestamptz NOT NULL,
    text text,                   -- null once erased; the row then bars a retry, and links its heirs
    written_by text NOT NULL,
    segments text[] NOT NULL,
    perceptions text[] NOT NULL,
    thoughts text[] NOT NULL,
    forgotten boolean NOT NULL DEFAULT false,
    terms text[] NOT NULL,
    meaning bytea,
    embedder text,
    filed_at timestamptz NOT NULL
);
CREATE INDEX ON thoughts USING gin (thoughts) WITH (fastupdate = off);

-- When a forgetting last went through the thoughts.
CREATE TABLE thought_sweep (at timestamptz);
INSERT INTO thought_sweep VALUES (NULL);

ALTER TABLE perceptions ADD COLUMN meaning bytea, ADD COLUMN embedder text;

ALTER TABLE notes ADD COLUMN is_her_thinking boolean NOT NULL DEFAULT false;
