"""The Demon Lord's own commands: NPCs, the world, reveals, and changes by hand."""
