"""Shared lists, such as the groceries."""
