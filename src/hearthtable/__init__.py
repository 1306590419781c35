"""A self-hosted play table that knows the rules."""
