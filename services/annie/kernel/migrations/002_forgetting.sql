-- What a conversation has been asked to confirm that it wants forgotten.
CREATE TABLE forget_offers (session text PRIMARY KEY, forget jsonb NOT NULL, at timestamptz NOT NULL);
