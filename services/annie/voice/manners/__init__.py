"""What may be kept of what is heard, and what in it is asked of her."""
