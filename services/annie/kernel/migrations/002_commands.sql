-- The ids of what a turn spoke of, in order, so that "that" and "the second" mean something.
ALTER TABLE turns ADD COLUMN items text[] NOT NULL DEFAULT '{}';

-- What a conversation has been asked to confirm that it wants forgotten.
CREATE TABLE forget_offers (
    session text PRIMARY KEY,
    task_id text NOT NULL,
    forget jsonb NOT NULL,
    at timestamptz NOT NULL
);
