"""Review, and the ways into the puzzles and the arcade."""
