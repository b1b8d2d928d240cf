"""Measures, fits, wraps and renders text, whatever a player has typed."""

import re
from functools import lru_cache

import pygame

from game.assets import font_path
from game.ui.theme import SMALL, Colour, Type

_CAP_HEIGHT = 0.7  # of the type size
_GREEK_OR_CYRILLIC = re.compile("[\u0370-\u052f]")  # Chakra Petch has neither
_DEFAULT_FONT_SCALE = 0.6875  # pygame shrinks its default font by this much


class Fonts:
    """The fonts of one window size. Widths are in units."""

    def __init__(self, unit: float) -> None:
        self._unit = unit
        self._open = lru_cache(maxsize=32)(self._load)
        self.width = lru_cache(maxsize=512)(self._measure)
        self.fit = lru_cache(maxsize=256)(self._fit)
        self.wrap = lru_cache(maxsize=64)(self._wrap)

    def render(self, text: str, style: Type, colour: Colour) -> tuple[pygame.Surface, int]:
        """The text, and the height within it of the middle of a capital letter."""
        font, text = self._font(text, style), _printable(text)
        if not font.size(text)[0]:  # pygame refuses text of no width
            return pygame.Surface((1, 1), pygame.SRCALPHA), 0
        middle = font.get_ascent() - style.size * self._unit * _CAP_HEIGHT / 2
        return font.render(text, True, colour).convert_alpha(), round(middle)

    def _load(self, weight: str | None, size: int) -> pygame.font.Font:
        pixels = max(4, round(size * self._unit + 0.25))
        if weight is None:
            return pygame.font.Font(None, round(pixels / _DEFAULT_FONT_SCALE))
        return pygame.font.Font(font_path(weight), pixels)

    def _font(self, text: str, style: Type) -> pygame.font.Font:
        return self._open(None if _GREEK_OR_CYRILLIC.search(text) else style.weight, style.size)

    def _measure(self, text: str, style: Type) -> float:
        return self._font(text, style).size(_printable(text))[0] / self._unit

    def _fit(self, text: str, style: Type, room: float) -> tuple[str, Type]:
        """Shrinks the type as far as the smallest readable size, and then cuts the text."""
        while self.width(text, style) > room and style.size > SMALL.size:
            style = style._replace(size=max(SMALL.size, style.size * 9 // 10))
        if self.width(text, style) <= room:
            return text, style
        return text[: self._fitting(text, style, room - style.size)].rstrip() + "…", style

    def _wrap(self, text: str, style: Type, room: float) -> tuple[str, ...]:
        """Lines of even length, so that the last is never one lonely word."""
        lines = self._fill(text, style, room)
        if len(lines) > 1:
            even = self._fill(text, style, min(room, 1.2 * self._measure(text, style) / len(lines)))
            if len(even) == len(lines) and " ".join(even) == " ".join(lines):
                return even
        return lines

    def _fill(self, text: str, style: Type, room: float) -> tuple[str, ...]:
        lines = []
        text = " ".join(text.split())
        while text:
            end = self._fitting(text, style, room)
            if end < len(text) and " " in text[: end + 1]:
                end = text.rindex(" ", 0, end + 1)
            lines.append(text[:end])
            text = text[end:].lstrip()
        return tuple(lines)

    def _fitting(self, text: str, style: Type, room: float) -> int:
        """How many characters fit: always one at least."""
        low, high = 1, len(text)
        while low < high:
            middle = (low + high + 1) // 2
            if self._measure(text[:middle], style) <= room:
                low = middle
            else:
                high = middle - 1
        return low


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(filter(str.isprintable, text))
