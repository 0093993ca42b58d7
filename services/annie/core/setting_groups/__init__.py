"""The fields of `Settings`, by subject."""
