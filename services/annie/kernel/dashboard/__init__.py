"""The page that the kernel serves."""
