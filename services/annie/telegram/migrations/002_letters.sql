-- The fields of `Letter`, which says what each is for.
ALTER TABLE inbox
    ADD COLUMN person text,
    ADD COLUMN document_file text,
    ADD COLUMN document_name text,
    ADD COLUMN note text,
    ADD COLUMN quoted text,
    ADD COLUMN unaddressed boolean NOT NULL DEFAULT false,
    ADD COLUMN entities jsonb NOT NULL DEFAULT '[]',
    ADD COLUMN buttons jsonb NOT NULL DEFAULT '[]',
    ADD COLUMN cited text[] NOT NULL DEFAULT '{}',
    ADD COLUMN silent boolean NOT NULL DEFAULT false,
    ADD COLUMN timely boolean NOT NULL DEFAULT false,
    ADD COLUMN picture bytea,
    ADD COLUMN to_speak text,
    ADD COLUMN voice bytea,
    ADD COLUMN draft_id bigint,
    ADD COLUMN in_flight boolean NOT NULL DEFAULT false;
