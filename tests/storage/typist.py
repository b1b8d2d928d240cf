"""Runs the game that is in the current folder, and presses each key that is named on its input.

`python typist.py ARGUMENTS...` works with every release. At the end of the input the game quits.
"""

import importlib
import os
import sys
from threading import Thread

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


def press_keys(pygame):
    for name in map(str.strip, sys.stdin):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        key = {"key": pygame.key.key_code(name), "scancode": scancode, "mod": 0, "unicode": ""}
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key))
    pygame.event.post(pygame.event.Event(pygame.QUIT))


if __name__ == "__main__":
    sys.path[0] = ""
    sys.modules["pkg_resources"] = None  # as the game does, to keep pygame quiet
    pygame = importlib.import_module("pygame")
    main = importlib.import_module("game.cli.main").main
    Thread(target=press_keys, args=[pygame], daemon=True).start()
    sys.exit(main(sys.argv[1:]))
