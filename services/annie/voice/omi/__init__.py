"""Omi's webhooks."""
