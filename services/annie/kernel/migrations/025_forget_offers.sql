-- A confirmed offer stays until its erasure takes it, while the conversation may be made another.
ALTER TABLE forget_offers
    DROP CONSTRAINT forget_offers_pkey,
    ADD COLUMN is_confirmed boolean NOT NULL DEFAULT false;
CREATE UNIQUE INDEX ON forget_offers (session) WHERE NOT is_confirmed;
