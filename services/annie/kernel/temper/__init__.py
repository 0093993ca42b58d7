"""How she feels, and how much she wants to write. The worker's cycle moves both."""
