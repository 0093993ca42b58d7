CREATE TABLE people (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    name text NOT NULL,
    role text NOT NULL,                  -- family, contact or group
    code text UNIQUE,                    -- until it is used
    expires_at timestamptz,
    chat bigint UNIQUE,                  -- on Telegram, once the code is used
    joined_at timestamptz
);
CREATE UNIQUE INDEX ON people (lower(name));
CREATE UNIQUE INDEX ON people (role) WHERE role = 'group';

ALTER TABLE outbox ADD COLUMN recipient text;  -- a person's id; NULL is the owner
