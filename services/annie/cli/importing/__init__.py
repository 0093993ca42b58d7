"""`annie import`."""
