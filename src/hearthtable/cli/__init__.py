"""The `hearthtable` command."""
