"""Bringing files into her memory from the terminal."""
