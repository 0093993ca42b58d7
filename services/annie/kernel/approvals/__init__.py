"""Deciding what may be done, and asking the owner."""
