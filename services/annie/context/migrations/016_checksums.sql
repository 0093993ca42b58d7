-- For each projection, the sum of the hashes of the rows that the log put there. Any other change
-- to the table leaves the sum behind, which the nightly check sees without replaying the log.
-- A table whose sum is missing or outdated, as after this migration, is compared with a replay once.
CREATE TABLE checksums (name text PRIMARY KEY, sum numeric NOT NULL);

CREATE FUNCTION keep_checksum() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    gained numeric;
    lost numeric;
BEGIN
    IF TG_OP <> 'DELETE' THEN
        SELECT sum(hash_record_extended(come, 0)) INTO gained FROM come;
    END IF;
    IF TG_OP <> 'INSERT' THEN
        SELECT sum(hash_record_extended(gone, 0)) INTO lost FROM gone;
    END IF;
    IF gained IS DISTINCT FROM lost THEN
        INSERT INTO context.checksums VALUES (TG_TABLE_NAME, coalesce(gained, 0) - coalesce(lost, 0))
        ON CONFLICT (name) DO UPDATE SET sum = checksums.sum + excluded.sum;
    END IF;
    RETURN NULL;
END $$;

DO $$
DECLARE
    projection text;
    operation text;
    changed text;
BEGIN
    FOREACH projection IN ARRAY ARRAY[
        'segments', 'conversations', 'day_summaries', 'notes', 'unread', 'promises',
        'promise_findings', 'promise_orders', 'tombstones', 'forgotten_spans', 'list_findings',
        'habit_findings', 'habit_consents', 'spells', 'erased_guesses', 'guessing', 'mentions',
        'names', 'claims', 'merges'
    ] LOOP
        FOR operation, changed IN VALUES
            ('insert', 'NEW TABLE AS come'),
            ('update', 'NEW TABLE AS come OLD TABLE AS gone'),
            ('delete', 'OLD TABLE AS gone')
        LOOP
            EXECUTE format(
                'CREATE TRIGGER checksum_%s AFTER %1$s ON %I REFERENCING %s FOR EACH STATEMENT '
                'WHEN (current_setting(''annie.logged'', true) = ''on'') '
                'EXECUTE FUNCTION keep_checksum()',
                operation, projection, changed
            );
        END LOOP;
    END LOOP;
END $$;
