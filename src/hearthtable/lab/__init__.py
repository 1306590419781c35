"""What the lab is in every game: studies, their questions, and their tables and charts."""
