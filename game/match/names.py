"""Players' names, which are typed, stored and sent to an opponent under one limit."""

import unicodedata

MAX_NAME = 12
DEFAULT_NAMES = ("Player 1", "Player 2")


def legible(text: str) -> str:
    """Text that is safe to draw or print: on one line, singly spaced, with nothing invisible."""
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def clean_name(text: str) -> str:
    """Accents are composed first, so that a letter counts once however it was typed."""
    return unicodedata.normalize("NFC", legible(text))[:MAX_NAME].rstrip()
