"""Playing alone, to get better: the computer, How to Play, puzzles, and Review."""
