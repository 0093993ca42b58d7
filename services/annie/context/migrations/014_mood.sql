-- What the owner's words showed, without the words. A row counts only while its segment still has
-- the text that was read and is still the owner's, so a rebuild can leave these alone.
CREATE TABLE mood_readings (
    segment text PRIMARY KEY,
    digest text NOT NULL,
    reader text NOT NULL,        -- a new reader reads everything again
    low real NOT NULL,
    high real NOT NULL,
    starts integer NOT NULL,     -- where in the text it showed most
    ends integer NOT NULL
);

-- The only words that a mood is ever read from: what the owner said or wrote at the time.
-- Lines typed into a list, a promise or an entity's page are entries, not speech.
CREATE VIEW owners_turns AS
SELECT id, text, md5(text) AS digest, said_at, conversation, source, origin, prosody, change
FROM segments
WHERE is_owner AND origin IN ('owner', 'overheard')
    AND NOT source ^@ ANY (ARRAY['import:', 'saved:'])
    AND source NOT IN ('correction', 'list', 'profile', 'promise', 'vault');

-- A guess is nothing but the words that it rests on.
CREATE TABLE guess_grounds (
    guess text NOT NULL,
    segment text NOT NULL,
    digest text NOT NULL,
    starts integer NOT NULL,
    ends integer NOT NULL,
    PRIMARY KEY (guess, segment)
);

-- These two are projections of the log.
CREATE TABLE erased_guesses (guess text PRIMARY KEY);
CREATE TABLE guessing (enabled boolean NOT NULL, setting boolean NOT NULL);
