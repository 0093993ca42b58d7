"""Passing something on to another person, once the owner has approved it."""
