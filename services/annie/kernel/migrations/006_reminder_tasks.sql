-- The chats or tasks in which a reminder was asked for, the first first. It is forgotten with them.
ALTER TABLE reminders ADD COLUMN asked_in text[] NOT NULL DEFAULT '{}';
