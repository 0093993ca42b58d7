"""Taking a message, and choosing how to answer it."""
