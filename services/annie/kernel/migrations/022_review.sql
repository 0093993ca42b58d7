CREATE TABLE reviews (
    day date PRIMARY KEY,
    through timestamptz NOT NULL,        -- the next review begins here
    interactions integer NOT NULL
);

-- A day's worst interactions. It holds no words: a lesson is worded from the turns when it is read,
-- and goes when either of them is forgotten.
CREATE TABLE reviewed (
    day date NOT NULL REFERENCES reviews ON DELETE CASCADE,
    interaction text NOT NULL,
    place integer NOT NULL,
    at timestamptz NOT NULL,
    kinds text[] NOT NULL,               -- of its signals, the heaviest first
    task_id text,
    asked bigint REFERENCES turns ON DELETE CASCADE,  -- the request, or her unprompted message
    objection bigint REFERENCES turns ON DELETE CASCADE,
    theme text,                          -- NULL if it left no lesson, or that was erased
    is_general boolean NOT NULL,
    is_quotable boolean NOT NULL,        -- the owner wrote the request
    PRIMARY KEY (day, interaction)
);
CREATE INDEX ON reviewed (asked);
CREATE INDEX ON reviewed (objection);
