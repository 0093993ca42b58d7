ALTER TABLE segments
    ADD COLUMN known_by_voice boolean NOT NULL DEFAULT false,
    ADD COLUMN extended boolean NOT NULL DEFAULT false;
