"""The arcade: its opponents, their stages, a run and its score."""
