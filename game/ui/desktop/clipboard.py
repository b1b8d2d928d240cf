"""Text to and from the system clipboard, on pygame and on pygame-ce."""

import pygame

from game.ui.desktop.system import CLIPBOARD_ENCODING

_TYPE = "text/plain;charset=utf-8"


def copy(text: str) -> bool:
    """Returns whether there was a clipboard to copy to."""
    try:
        if put_text := getattr(pygame.scrap, "put_text", None):
            put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_TYPE, (text + "\0").encode(CLIPBOARD_ENCODING))
    except (pygame.error, NotImplementedError):
        return False
    return True


def paste() -> str:
    try:
        if get_text := getattr(pygame.scrap, "get_text", None):
            return str(get_text())
        pygame.scrap.init()
        text = (pygame.scrap.get(_TYPE) or b"").decode(CLIPBOARD_ENCODING, "replace")
        return text.partition("\0")[0]  # some programs leave junk after the end
    except (pygame.error, NotImplementedError, UnicodeError):
        return ""
