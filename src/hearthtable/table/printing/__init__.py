"""A game's rules as a typeset PDF."""
