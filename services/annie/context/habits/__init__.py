"""Habits: what the owner often does, and what they allow her to do about it."""
