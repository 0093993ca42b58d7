"""Holding to the listening level for speech that arrives late, and for what is made of speech."""
