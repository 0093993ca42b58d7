"""Everything that she keeps, in formats that other programs read."""
