"""What Annie can do. A model and a plain command use the same tools."""
