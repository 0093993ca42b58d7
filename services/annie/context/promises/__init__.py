"""Promises: the words that made, moved and closed each, and the owner's orders about it."""
