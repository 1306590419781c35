"""Where the author writes homebrew in forms."""
