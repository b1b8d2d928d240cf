"""The system's own message box, for a failure that leaves the game with no window to say it in."""

from contextlib import suppress

import pygame
from pygame._sdl2 import sdl2, video

from game.ui.theme import TITLE


def alert(message: str) -> None:
    with suppress(pygame.error, sdl2.error):  # there is no display either
        if hasattr(pygame.display, "message_box"):  # pygame-ce
            pygame.display.message_box(TITLE, message, "error")
        else:
            video.messagebox(TITLE, message, error=True, buttons=("OK",))
