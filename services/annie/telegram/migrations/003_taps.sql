ALTER TABLE inbox ADD COLUMN tapped boolean NOT NULL DEFAULT false;
