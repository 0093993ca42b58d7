"""Promises as the owner speaks of them, and as Annie does."""
