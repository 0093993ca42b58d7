-- When she was to listen differently. It holds no words.
CREATE TABLE spells (
    id TEXT PRIMARY KEY,
    level TEXT NOT NULL,
    cause TEXT NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,         -- infinite until it is ended
    told INTEGER NOT NULL        -- the kernel has it, or has no need of it
);
CREATE INDEX spells_by_end ON spells (until);
CREATE INDEX spells_untold ON spells (id) WHERE NOT told;

-- What the owner asked aloud. An answered one stays a few minutes, to know it by another route.
CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    route TEXT NOT NULL,
    text TEXT NOT NULL,
    said_at REAL NOT NULL,
    due_at REAL NOT NULL,
    is_whispered INTEGER NOT NULL,
    is_thought INTEGER NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0
);
