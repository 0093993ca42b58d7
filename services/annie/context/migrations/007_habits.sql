-- Each time that the owner said they did something. Habits are worked out from these when read.
CREATE TABLE habit_findings (
    habit text NOT NULL,
    segment text NOT NULL,
    activity text NOT NULL,
    quote text NOT NULL,
    done_at timestamptz NOT NULL,
    timed boolean NOT NULL
);
CREATE INDEX ON habit_findings (segment);
CREATE INDEX ON habit_findings (done_at);

-- A habit with no row here is only observed.
CREATE TABLE habit_consents (habit text PRIMARY KEY, consent text NOT NULL);
