"""Hits, damage, Conditions, healing and death."""
