-- Each time that something was wanted, or got. A list is worked out from these when it is read.
CREATE TABLE list_findings (
    segment text NOT NULL,
    place integer NOT NULL,     -- orders the findings of one segment
    list_name text NOT NULL,
    item text NOT NULL,
    done boolean NOT NULL,
    quote text NOT NULL,
    rests_on text[] NOT NULL
);
CREATE INDEX ON list_findings (segment);
CREATE INDEX ON list_findings USING gin (rests_on);
