-- A whisper is unlike the same person's voice, so it has a print of its own.
ALTER TABLE people ADD COLUMN whisper BLOB;
