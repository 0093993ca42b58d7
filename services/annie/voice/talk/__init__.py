"""Live conversation: the owner talks to Annie and she answers aloud."""
