"""The nightly review of her worst interactions, and the lessons that it leaves."""
