"""Notes. A model may have written one, so they are never evidence of what was said."""
