-- Not projections: no footnote can be made again from the log, so a rebuild leaves these alone.

CREATE TABLE journal_pages (
    id text PRIMARY KEY,
    day date NOT NULL,
    conversation text UNIQUE,           -- null for a chat with Annie
    copied_seq bigint,                  -- its `changed_seq` when it was last copied
    reasons text[] NOT NULL,
    file text NOT NULL,
    turns jsonb NOT NULL,               -- empty once the owner has torn the page out
    chat_turns text[] NOT NULL DEFAULT '{}',
    segments text[] NOT NULL DEFAULT '{}',  -- all that it holds, and all that its footnote rests on
    began_at timestamptz NOT NULL,
    ended_at timestamptz NOT NULL,
    written_at timestamptz NOT NULL,
    looked_at timestamptz NOT NULL,     -- by the routine's time, to tell that the talk was over
    revision integer NOT NULL DEFAULT 0,
    footnote text,
    footnote_state text NOT NULL,
    revised boolean NOT NULL DEFAULT false,
    read_to integer NOT NULL DEFAULT 0,
    notes jsonb NOT NULL DEFAULT '[]',
    -- What the file is owed: to be made, updated, replaced even if edited, or removed with its row.
    file_state text NOT NULL
        CHECK (file_state IN ('new', 'behind', 'tainted', 'void', 'level', 'torn'))
);
CREATE INDEX ON journal_pages (day, began_at);

CREATE TABLE journal_bookmark (first_day date, open_day date);
INSERT INTO journal_bookmark VALUES (NULL, NULL);
