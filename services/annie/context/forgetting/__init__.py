"""Forgetting: choosing what goes, erasing every trace of it, and keeping it from coming back."""
