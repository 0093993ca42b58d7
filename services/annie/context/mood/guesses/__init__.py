"""Guesses at what the owner values and overlooks. They are made only when asked for."""
