-- The tables as the first schema held them after the log in the folder `1`.
UPDATE progress SET seq = 4, checksum = '3b9f8391', spoken = 1, watermark = 1, rows = 2, changes = 2;
INSERT INTO segments VALUES
    (0, 's1', 'I''ll send Mira the deck by Friday.', 'Noor Haddad', true, '2026-03-01 04:00:05Z',
     '2026-03-01 04:00:05Z', 'c1', 'api', 'overheard', 'private', false, '2026-03-01 04:00Z', 1, 1),
    (1, 's2', 'The gate code is 4471.', 'Ines', false, '2026-03-01 04:00:10Z',
     '2026-03-01 04:00:10Z', 'c1', 'api', 'overheard', 'private', false, '2026-03-01 04:00Z', 1, 2);
INSERT INTO conversations VALUES
    ('c1', NULL, '2026-03-01 04:00:05Z', '2026-03-01 04:00:10Z', false, 'Deck, gate code', 1, 1);
INSERT INTO day_summaries VALUES ('2026-03-01', 'A quiet day.');
INSERT INTO notes VALUES ('n1', 'Packing', 'Take the blue coat.', 'owner', '2026-03-01 04:00Z');
