"""Turns sound, and what the pendant sends, into segments."""
