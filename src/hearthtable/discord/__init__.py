"""Posting public rolls to a Discord channel."""
