"""`annie setup`: the few questions that matter, each answer tested."""
