-- Each time that speech referred to something. An entity is nothing but its mentions.
CREATE TABLE mentions (
    segment text NOT NULL,
    rests_on text[] NOT NULL,
    logged text NOT NULL,       -- the entity that the log names
    entity text NOT NULL,       -- the same, after the owner's merges and splits
    name text NOT NULL,
    type text NOT NULL,
    standing text NOT NULL,     -- how far the name can be trusted
    claimed boolean NOT NULL,   -- it is one end of a claim
    said_at timestamptz NOT NULL
);
CREATE INDEX ON mentions (segment);
CREATE INDEX ON mentions (entity, name, standing, said_at);
CREATE INDEX ON mentions (entity) WHERE segment LIKE 'vault-%';
CREATE INDEX ON mentions (entity) WHERE segment LIKE 'profile-%';
CREATE INDEX ON mentions (entity, said_at) WHERE standing = 'unnamed';
CREATE INDEX ON mentions USING gin (rests_on) WHERE rests_on <> '{}';

-- A tally of `mentions`.
CREATE TABLE names (
    entity text NOT NULL,
    name text NOT NULL,
    type text NOT NULL,
    standing text NOT NULL,
    uses integer NOT NULL,
    claims integer NOT NULL,
    folded text NOT NULL,
    sounds text[] NOT NULL,
    PRIMARY KEY (entity, name, type, standing)
);
CREATE INDEX ON names USING gin (sounds) WITH (fastupdate = off);

-- Facts are worked out from these when they are read, so each scope sees its own history.
CREATE TABLE claims (
    segment text NOT NULL,
    rests_on text[] NOT NULL,
    quote text NOT NULL,
    logged_subject text NOT NULL,
    subject text NOT NULL,
    relation text NOT NULL,
    value text NOT NULL,
    logged_object text,
    object text,
    ended boolean NOT NULL,
    true_from timestamptz,
    confidence double precision NOT NULL,
    learned_at timestamptz NOT NULL
);
CREATE INDEX ON claims (segment);
CREATE INDEX ON claims (subject, relation);
CREATE INDEX ON claims (object, relation) WHERE object IS NOT NULL;
CREATE INDEX ON claims (relation);
CREATE INDEX ON claims USING gin (rests_on) WHERE rests_on <> '{}';

-- The family's side of the wall. What was made of a revised segment waits until it is read again.
CREATE VIEW family_mentions AS SELECT * FROM mentions found WHERE NOT EXISTS (
    SELECT FROM segments WHERE id = ANY(found.rests_on || found.segment) AND scope <> 'family'
) AND NOT EXISTS (SELECT FROM unread WHERE segment = found.segment);
CREATE VIEW family_claims AS SELECT * FROM claims found WHERE NOT EXISTS (
    SELECT FROM segments WHERE id = ANY(found.rests_on || found.segment) AND scope <> 'family'
) AND NOT EXISTS (SELECT FROM unread WHERE segment = found.segment);

-- Where a merged entity went, so that its id goes on working.
CREATE TABLE merges (entity text PRIMARY KEY, successor text NOT NULL);

-- The vault and the mirror follow these changes. They hold ids only.
CREATE TABLE graph_changes (entity text PRIMARY KEY, change bigserial UNIQUE);
CREATE TABLE graph_progress (
    epoch uuid NOT NULL,        -- new after each rebuild
    vault bigint NOT NULL       -- the last change that the vault shows
);
INSERT INTO graph_progress VALUES (gen_random_uuid(), 0);
