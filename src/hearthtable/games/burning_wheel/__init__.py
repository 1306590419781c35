"""Burning Wheel's arithmetic. Unofficial, and no substitute for the book."""
