"""Sound effects and music, all synthesised after launch."""
