"""Aspects, Plot Points, Relationships and Strings."""
