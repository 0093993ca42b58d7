CREATE TABLE spells (
    id text PRIMARY KEY,
    level text NOT NULL,
    cause text NOT NULL,
    since timestamptz NOT NULL,
    until timestamptz,
    told boolean NOT NULL DEFAULT false  -- context has it as it now stands
);
CREATE INDEX ON spells (coalesce(until, 'infinity'));
CREATE INDEX ON spells (id) WHERE NOT told;
