"""Fetching from the web, without reaching the home network."""
