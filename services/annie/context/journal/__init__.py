"""Her journal: exact copies of the conversations that mattered, each with a footnote."""
