"""The `annie` command."""
