"""Which speech the family may see, and what it puts on their lists."""
