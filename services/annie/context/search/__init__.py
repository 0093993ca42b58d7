"""Finding segments by their words and their meaning."""
