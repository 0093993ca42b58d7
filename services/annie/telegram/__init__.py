"""Carries messages to and from Telegram."""
