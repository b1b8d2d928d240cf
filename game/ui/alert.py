"""The system's own message box, for a failure that leaves the game with no window to say it in."""

from contextlib import suppress

from pygame._sdl2 import sdl2, video

from game.ui.theme import TITLE


def alert(message: str) -> None:
    with suppress(sdl2.error):  # there is no display either
        video.messagebox(TITLE, message, error=True, buttons=("OK",))
