"""Routine replies: under a standing approval, they go by themselves unless they are stopped."""
