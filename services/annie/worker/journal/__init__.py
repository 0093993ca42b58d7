"""Choosing the conversations that mattered, and writing a footnote to each."""
