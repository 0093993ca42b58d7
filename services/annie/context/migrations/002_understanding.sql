-- Segments that the worker has yet to understand.
CREATE TABLE unread (segment text PRIMARY KEY, said_at timestamptz NOT NULL);
CREATE INDEX ON unread (said_at);
INSERT INTO unread SELECT id, said_at FROM segments;
