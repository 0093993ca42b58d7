"""The listening level, and what the pendant may ask."""
