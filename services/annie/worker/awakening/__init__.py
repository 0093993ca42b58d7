"""Waking her in the morning."""
