"""Versions of the rules, remarks on them, and the file that takes a playtest to the author."""
