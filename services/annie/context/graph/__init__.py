"""Entities, and the facts that tie them together."""
