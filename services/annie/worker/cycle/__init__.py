"""Between conversations she perceives, has a thought, feels, and decides whether to write."""
