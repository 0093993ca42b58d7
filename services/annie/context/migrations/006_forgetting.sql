ALTER TABLE segments ADD COLUMN corrected boolean NOT NULL DEFAULT false;

-- What was forgotten, without its words, so that it cannot come back.
CREATE TABLE tombstones (
    segment text PRIMARY KEY,
    said_at timestamptz NOT NULL,
    ended_at timestamptz NOT NULL,
    length integer NOT NULL,
    route text,                  -- set for the pendant's speech
    forgotten_at timestamptz NOT NULL,
    seq bigint NOT NULL
);
CREATE INDEX ON tombstones (said_at);
CREATE INDEX ON tombstones (seq);

CREATE TABLE forgotten_spans (since timestamptz NOT NULL, until timestamptz NOT NULL);

-- The last record that ordered a forgetting, and the last whose traces are known to be gone.
ALTER TABLE progress ADD COLUMN forgotten bigint NOT NULL DEFAULT 0,
                     ADD COLUMN erased bigint NOT NULL DEFAULT 0;

-- Fingerprints of a person's names while they are being erased. The log must never hold these.
CREATE TABLE doomed_names (
    print bigint NOT NULL,
    after bigint NOT NULL        -- the record before the one that orders it
);
