"""Keeps what was heard, and finds it again. Calls no other service and no language model."""
