"""The Daily Wonder: one thing worth knowing, from public sources."""
