"""Hearing what the owner does, and a gentle note about a habit if they have asked for one."""
