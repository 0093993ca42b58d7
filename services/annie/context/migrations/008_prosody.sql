ALTER TABLE segments ADD COLUMN prosody jsonb;
