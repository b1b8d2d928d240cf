"""Getting a match ready on this machine."""
