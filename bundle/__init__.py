"""Makes the download: the game with its own Python, as `python run.py --build` runs it."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
