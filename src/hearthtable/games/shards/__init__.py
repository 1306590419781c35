"""Jewel Shards: a file per rule concept, with the playbooks and numbers in `content`."""
