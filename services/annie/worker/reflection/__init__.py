"""The evening reflection: a short letter about what mattered that day."""
