-- When she last told it to the owner. One that she never told cannot come back as an echo.
ALTER TABLE thoughts ADD COLUMN told_at timestamptz;
