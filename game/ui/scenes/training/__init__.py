"""Review, and the way into the puzzles."""
