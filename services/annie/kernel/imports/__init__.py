"""Bringing the owner's past into memory, for the upload route and for `annie import`."""
