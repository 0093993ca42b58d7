-- When she was to listen differently. It holds no words.
CREATE TABLE spells (
    id text PRIMARY KEY,
    level text NOT NULL,
    cause text NOT NULL,
    since timestamptz NOT NULL,
    until timestamptz
);
CREATE INDEX ON spells (coalesce(until, 'infinity'));
