"""Measures, fits, wraps and renders text, whatever a player has typed."""

import re
from bisect import bisect_right
from functools import cache, lru_cache

import pygame

from game.assets import font_path
from game.ui.desktop.system_fonts import CHINESE, chinese_face, is_bitmap_emoji, open_font
from game.ui.render.runs import TextRun, split_runs
from game.ui.theme import SMALL, Colour, Type

_CAP_HEIGHT = 0.7  # of the type size
_HEADROOM = 0.2  # for the two marks that Thai may put over a letter
_EMOJI_HEIGHT = 1.1  # of the type size

_SPACES = re.compile(r"[^\S\u00a0\u202f]+")  # all but the no-break ones
# Chinese wraps between characters, but no line starts with a closing mark or ends with an opening.
_CLOSING = "，。、；：？！）】》」』”’…·—%,.;:?!)"  # noqa: RUF001
_OPENING = "（【《「『“‘("  # noqa: RUF001


class _Face:
    """A font at one size."""

    def __init__(self, path: str, pixels: int, script: str) -> None:
        self.font = pygame.font.Font(path, pixels)
        if script:
            self.font.set_script(script)

    def width(self, text: str) -> int:
        return self.font.size(text)[0]

    def render(self, text: str, colour: Colour) -> tuple[pygame.Surface, int]:
        """The text, and how far down it the baseline lies."""
        return self.font.render(text, True, colour), _baseline(self.font, text)


class _BitmapFace(_Face):
    """A font of emoji that come in one size, and are scaled once they are rendered."""

    def __init__(self, path: str, pixels: int, script: str) -> None:
        super().__init__(path, pixels, script)
        self._pixels = pixels
        self._height = round(pixels * _EMOJI_HEIGHT)

    def width(self, text: str) -> int:
        width, height = self.font.size(text)
        return round(width * self._height / height)

    def render(self, text: str, colour: Colour) -> tuple[pygame.Surface, int]:
        image = self.font.render(text, True, colour)
        baseline = round((self._height + self._pixels * _CAP_HEIGHT) / 2)  # centred on a capital
        return pygame.transform.smoothscale(image, (self.width(text), self._height)), baseline


class _LaterFace:
    """One of a collection of fonts, of which `pygame.font` can open only the first."""

    def __init__(self, path: str, pixels: int, index: int) -> None:
        self._font = open_font(path, pixels, index)

    def width(self, text: str) -> int:
        return round(sum(glyph[4] for glyph in self._font.get_metrics(text) if glyph))  # advances

    def render(self, text: str, colour: Colour) -> tuple[pygame.Surface, int]:
        ink, place = self._font.render(text, colour)
        image = pygame.Surface((self.width(text), place.height), pygame.SRCALPHA)
        image.blit(ink, (place.left, 0), special_flags=pygame.BLEND_RGBA_MAX)
        return image, place.top  # which is measured up from the baseline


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
        own = self._open(_path(style.weight), style.size, "").font
        pixels = style.size * self._unit
        headroom = 0 if text.isascii() else round(pixels * _HEADROOM)
        ascent = own.get_ascent() + headroom
        runs = [(face, run, face.width(run)) for face, run in self._runs(text, style)]
        # The line has a fixed height, and whatever would stick out is cut off.
        size = max(1, sum(width for *_, width in runs)), own.size("")[1] + headroom
        line, left = pygame.Surface(size, pygame.SRCALPHA), 0
        for face, run, width in runs:
            if width:  # pygame refuses text of no width
                image, baseline = face.render(run, colour)
                line.blit(image, (left, ascent - baseline), special_flags=pygame.BLEND_RGBA_MAX)
            left += width
        return line, round(ascent - pixels * _CAP_HEIGHT / 2)

    def _load(self, path: str, size: int, script: str) -> _Face:
        kind = _BitmapFace if is_bitmap_emoji(path) else _Face
        return kind(path, self._pixels(size), script)

    def _pixels(self, size: int) -> int:
        return max(4, round(size * self._unit + 0.25))

    def _runs(self, text: str, style: Type) -> list[tuple[_Face | _LaterFace, str]]:
        runs = split_runs(text, _path(style.weight))
        return [(self._face(run, style.size), run.text) for run in runs]

    def _face(self, run: TextRun, size: int) -> _Face | _LaterFace:
        if CHINESE.search(run.text) and (index := chinese_face(run.font)):
            return _LaterFace(run.font, self._pixels(size), index)
        return self._open(run.font, size, run.script)

    def _measure(self, text: str, style: Type) -> float:
        return sum(face.width(run) for face, run in self._runs(text, style)) / self._unit

    def _fit(self, text: str, style: Type, room: float) -> tuple[str, Type]:
        """Shrinks the type as far as the smallest readable size, and then cuts the text."""
        while self.width(text, style) > room and style.size > SMALL.size:
            style = style._replace(size=max(SMALL.size, style.size * 9 // 10))
        if not text or self.width(text, style) <= room:
            return text, style
        return text[: self._fitting(text, style, room - style.size)].rstrip() + "…", style

    def _wrap(self, text: str, style: Type, room: float) -> tuple[str, ...]:
        """Lines of even length, so that the last is never one lonely word."""
        lines = self._fill(text, style, room)
        if len(lines) > 1:
            even = self._fill(text, style, min(room, 1.2 * self._measure(text, style) / len(lines)))
            if len(even) == len(lines) and _words(even) == _words(lines):
                return even
        return lines

    def _fill(self, text: str, style: Type, room: float) -> tuple[str, ...]:
        lines = []
        text = _SPACES.sub(" ", text).strip()
        while text:
            end = self._fitting(text, style, room)
            if end < len(text):
                end = next((at for at in range(end, 0, -1) if _can_break(text, at)), end)
            lines.append(text[:end].rstrip())
            text = text[end:].lstrip()
        return tuple(lines)

    def _fitting(self, text: str, style: Type, room: float) -> int:
        """How many characters fit: always one at least."""
        ends = range(1, len(text) + 1)
        return max(1, bisect_right(ends, room, key=lambda end: self._measure(text[:end], style)))


def _can_break(text: str, at: int) -> bool:
    before, after = text[at - 1], text[at]
    if after == " ":
        return True
    return bool(CHINESE.search(before + after)) and before not in _OPENING and after not in _CLOSING


def _words(lines: tuple[str, ...]) -> list[str]:
    """Those that a line's end must not split."""
    return CHINESE.sub(" ", " ".join(lines)).split()


@cache
def _path(weight: str) -> str:
    return str(font_path(weight))


def _baseline(font: pygame.font.Font, text: str) -> int:
    """How far down the rendered text it lies. Marks that pile up above a letter push it down."""
    if text.isascii():
        return font.get_ascent()
    # pygame doesn't say by how much, but a full stop that is set beside the text moves with it.
    alone, beside = (font.render(each, True, "white") for each in (".", f".   {text}"))
    beside = beside.subsurface(0, 0, alone.get_width(), beside.get_height())
    return font.get_ascent() + beside.get_bounding_rect().top - alone.get_bounding_rect().top
