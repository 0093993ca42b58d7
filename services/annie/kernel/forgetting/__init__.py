"""Destroying the kernel's copies of forgotten speech."""
