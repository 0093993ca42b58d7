"""The kernel's share of the night's upkeep, and telling the owner what it found."""
