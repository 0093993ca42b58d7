"""Thinks when nobody is asking."""
