"""Segments and the conversations that they form."""
