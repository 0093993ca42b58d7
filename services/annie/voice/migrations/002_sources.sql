-- Sound comes from several sources at once. What was spooled before came by Omi's webhook.

ALTER TABLE chunks ADD COLUMN source TEXT NOT NULL DEFAULT 'omi-audio';
-- Seconds from the chunk's end to its arrival, where the sender knows them.
ALTER TABLE chunks ADD COLUMN age REAL NOT NULL DEFAULT 0;
ALTER TABLE chunks ADD COLUMN is_late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chunks ADD COLUMN is_last INTEGER NOT NULL DEFAULT 0;

-- It holds all but the sound, which is read only when it is wanted.
CREATE INDEX chunks_by_stream ON chunks (source, is_late, seq, rate, samples, arrived_at, age, is_last);

UPDATE notes SET name = name || ':omi-audio' WHERE name IN ('last_audio', 'last_transcribed');
