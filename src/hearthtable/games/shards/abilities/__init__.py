"""Carrying out what the content files say of Abilities and Stunts, and their costs."""
