"""Character files from other tools."""
