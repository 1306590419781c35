"""Playbooks and numbers that a Demon Lord writes in TOML and loads into a campaign."""
