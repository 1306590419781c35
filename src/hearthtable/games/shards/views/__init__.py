"""The view sections, one for each region of the pages. Each is an allow-list."""
