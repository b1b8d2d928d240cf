"""What finished rounds add up to: matches, rivalries and progress. It reads no file."""
