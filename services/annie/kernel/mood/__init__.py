"""Telling the owner, when they ask, how their days have sounded."""
