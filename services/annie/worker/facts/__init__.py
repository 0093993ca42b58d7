"""Entities and facts, read from English speech with no language model."""

from annie.worker.facts.reading import read_facts

__all__ = ["read_facts"]
