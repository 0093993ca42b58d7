"""Reading new speech, one conversation at a time."""
