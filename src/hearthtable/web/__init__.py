"""The JSON API, the pages and live updates."""
