"""Waking by reading the journal, for whoever listens, and starting the day from it."""
