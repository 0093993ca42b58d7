"""Reminders, one-off and recurring. Code turns words into times; a model never does."""
