"""Answering questions from facts, across links."""
