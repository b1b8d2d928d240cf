"""The main screen, and the screens that lead nowhere else."""
