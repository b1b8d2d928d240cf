"""Finds a font for characters that the game's own font lacks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count
from pathlib import Path

import pygame
import pygame.freetype

from game.assets import cyrillic_font_path
from game.i18n import screen_language
from game.ui.desktop.system_language import system_languages

CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uff60]")  # with its punctuation

_BUNDLED = str(Path(pygame.__file__).with_name(pygame.font.get_default_font()))
_SANS_SERIF = re.compile("sans|gothic|hei|ui|pingfang")
_FOR_CHINESE = ("microsoftyahei", "pingfangsc", "hiraginosansgb", "notosanscjksc")  # the best first
_SIMPLIFIED = "这说对们"  # a Japanese or a traditional font lacks these
# A collection of fonts has a face for each region's shapes, and names it by these letters.
_REGIONS = {"ja": "JP", "ko": "KR", "zh.(hk|mo)": "HK", "zh.(tw|hant)": "TC", "zh": "SC"}
_EMOJI = re.compile("emoji|seguiemj", re.IGNORECASE)  # in the name of the file
_PLACEHOLDERS = re.compile("lastresort|blank")  # these claim every character, and draw none


@lru_cache(maxsize=1024)
def font_for(characters: str, preferred: str, emoji: bool = False) -> str | None:
    """The path of a font that has them all: one for `emoji`, or else `preferred`, if that does."""
    candidates = _candidates(characters, preferred, emoji)
    return next((path for path in candidates if _has(path, characters)), None)


@lru_cache(maxsize=16)
def open_font(path: str, pixels: int = 0, index: int = 0) -> pygame.freetype.Font:
    """Unlike `pygame.font`, this tells a missing glyph from a box, and opens any face of a file."""
    pygame.freetype.init()
    return pygame.freetype.Font(path, pixels, font_index=index)


def is_bitmap_emoji(path: str) -> bool:
    """Whether a font that `font_for` has found holds pictures of a fixed size."""
    return _is_for_emoji(path) and not open_font(path).scalable


def chinese_face(path: str) -> int:
    """The index of the face that shapes Chinese characters as the player is used to."""
    return _face_index(path, "SC" if screen_language() == "zh" else _home_region())


@cache
def _home_region() -> str:
    for tag in system_languages():
        for pattern, region in _REGIONS.items():
            if re.match(f"{pattern}(?![a-z])", tag.lower()):
                return region
    return "SC"


@cache
def _face_index(path: str, region: str) -> int:
    with suppress(OSError, pygame.error):  # past the last face
        for index in count():
            if region in open_font(path, index=index).name.split():
                return index
    return 0


def _candidates(characters: str, preferred: str, emoji: bool) -> Iterator[str]:
    if emoji:
        yield from filter(_is_for_emoji, _installed())
    yield preferred
    yield str(cyrillic_font_path(bold="Bold" in Path(preferred).name))
    yield _BUNDLED
    if CHINESE.search(characters):
        yield from _chinese()
    yield from _installed()  # last, since listing them is slow


@cache
def _chinese() -> list[str]:
    """One font for all Chinese, if there is any, so that its characters match."""
    paths = filter(None, [pygame.font.match_font(_FOR_CHINESE), *_installed()])
    return next(([path] for path in paths if _has(path, _SIMPLIFIED)), [])


@cache
def _installed() -> list[str]:
    names = [name for name in pygame.font.get_fonts() if name and not _PLACEHOLDERS.search(name)]
    names.sort(key=lambda name: (not _SANS_SERIF.search(name), len(name), name))
    return [path for name in names if (path := pygame.font.match_font(name, bold=True))]


def _is_for_emoji(path: str) -> bool:
    return _EMOJI.search(Path(path).name) is not None


def _has(path: str, characters: str) -> bool:
    with suppress(OSError, pygame.error):  # a damaged font
        font = open_font(path)
        if font.scalable:
            font.size = 12
        return (font.scalable or _is_for_emoji(path)) and all(font.get_metrics(characters))
    return False
