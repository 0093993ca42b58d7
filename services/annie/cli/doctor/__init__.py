"""`annie doctor`: trying each part for real, without changing any."""
