ALTER TABLE tasks ADD COLUMN may_be_silent boolean NOT NULL DEFAULT false;

-- A turn in which she voices her own thoughts.
ALTER TABLE turns ADD COLUMN is_inner boolean NOT NULL DEFAULT false;
CREATE INDEX ON turns (seq) WHERE is_inner;

-- A reply that lists her guesses, which the owner may erase.
CREATE INDEX ON turns (seq) WHERE items[1] ^@ 'guess:';
