"""Her inner thoughts: kept apart from the log, so that no search or answer can cite one."""
