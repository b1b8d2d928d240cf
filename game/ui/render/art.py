"""Every picture that the game draws, baked on first use for one window size and one palette.

Baking a screenful takes as long as several frames. Where that would stall an animation, `Art` is
given a time limit, and a picture that it has no time for is left out until a later frame.
"""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

import pygame

from game.engine import Side
from game.ui import theme
from game.ui.render import neon
from game.ui.render.fonts import Fonts
from game.ui.svg import load_svg
from game.ui.theme import SIDE_INK, Frame, Ink, Type

# One picture for each step of the loop.
DRAW_IN_STEPS = round(theme.DRAW_IN / theme.STEP)
STRIKE_STEPS = round(theme.STRIKE / theme.STEP)
RAY_BANDS = 18  # a picture as large as the window would take several frames to bake

_CACHE_AREA = 4 * 1280 * 720  # square units of pictures, past which the stalest are dropped
_SHARE_SECONDS = 0.0005  # of baking in a frame, at 1280x720. It grows with the window's area
_BACKLOG_SECONDS = theme.STEP / 4  # of baking ahead, after a frame that has no lower limit
_GRID_PITCH = 48
_TUBE_LAYERS = ((1.0, 0.0), (0.62, 0.35), (0.32, 0.85))  # each one's width, and its whiteness

P = ParamSpec("P")


class Picture(NamedTuple):
    image: pygame.Surface
    anchor_x: int  # the pixel that goes where the picture is put
    anchor_y: int

    @classmethod
    def centred(cls, image: pygame.Surface) -> Picture:
        return cls(image, image.get_width() // 2, image.get_height() // 2)

    def cropped(self, area: pygame.Rect) -> Picture:
        """What can be seen of it within an area."""
        seen = self.image.subsurface(area).get_bounding_rect().move(area.topleft)
        image = self.image.subsurface(seen).copy()
        return Picture(image, self.anchor_x - seen.left, self.anchor_y - seen.top)

    @property
    def area(self) -> int:
        return self.image.get_width() * self.image.get_height()


LEFT_OUT = Picture(pygame.Surface((0, 0)), 0, 0)

Steps = Iterator[Picture | None]  # None after each part of the work, and then the picture


def _baked_in_steps(
    bake: Callable[Concatenate[Art, P], Steps],
) -> Callable[Concatenate[Art, P], Picture]:
    """Keeps a method's pictures. `lru_cache` counts entries, and the limit here is in pixels."""

    @wraps(bake)
    def cached(art: Art, /, *args: P.args, **kwargs: P.kwargs) -> Picture:
        key = (bake, args, *kwargs.items())
        if picture := art._pictures.get(key):
            art._pictures.move_to_end(key)
            return picture
        return art._bake(key, bake(art, *args, **kwargs))

    return cached


def _baked(bake: Callable[Concatenate[Art, P], Picture]) -> Callable[Concatenate[Art, P], Picture]:
    @wraps(bake)
    def in_one_step(art: Art, /, *args: P.args, **kwargs: P.kwargs) -> Steps:
        yield bake(art, *args, **kwargs)

    return _baked_in_steps(in_one_step)


class Art:
    def __init__(self, size: tuple[int, int], high_contrast: bool) -> None:
        self.size = size
        self.high_contrast = high_contrast
        wide, tall = (min(size[0] / w, size[1] / h) for w, h in (theme.WIDE, theme.TALL))
        self.tall = tall > wide
        self.unit = max(wide, tall)  # pixels
        self.palette = theme.HIGH_CONTRAST if high_contrast else theme.NEON
        self.fonts = Fonts(self.unit)
        self.backdrop = neon.backdrop(
            size, _GRID_PITCH * self.unit, self.palette[Ink.CENTRE], self.palette[Ink.CORNER]
        )
        self._pictures: OrderedDict[object, Picture] = OrderedDict()
        self._spare_pixels = round(_CACHE_AREA * self.unit**2)
        self._unfinished: dict[object, Steps] = {}
        self._share = _SHARE_SECONDS * self.unit**2
        self._seconds_left = math.inf
        self.is_behind = False  # a picture has been left out since `limit` was called

    @property
    def has_backlog(self) -> bool:
        return bool(self._unfinished)

    def limit(self, shares: float) -> None:
        """From now on, only so many frames' shares of time go into baking."""
        self._seconds_left, self.is_behind = shares * self._share, False

    def work_on_backlog(self) -> None:
        """Spends a little time on the pictures that were left out, oldest first."""
        seconds = min(self._seconds_left, _BACKLOG_SECONDS)
        while self._unfinished and seconds > 0:
            seconds -= self._take_step(next(iter(self._unfinished)))

    @_baked
    def text(self, text: str, style: Type, ink: Ink) -> Picture:
        plain, middle = self.fonts.render(text, style, self.palette[ink])
        image = self._glowing(plain, ink, style.glow, power=0.75)
        margin = (image.get_height() - plain.get_height()) // 2
        return Picture(image, image.get_width() // 2, middle + margin)

    @_baked
    def frame(self, width: float, height: float, frame: Frame) -> Picture:
        image = neon.rounded_box(
            (round(width * self.unit), round(height * self.unit)),
            frame.radius * self.unit,
            max(1.0, frame.stroke * self.unit),
            0 if self.high_contrast else frame.glow * self.unit,
            self.palette[frame.ink],
            self.palette[frame.fill] if frame.fill else None,
        )
        return Picture.centred(image)

    @_baked
    def block(self, width: float, height: float, ink: Ink) -> Picture:
        image = pygame.Surface((self._pixels(width), self._pixels(height)), pygame.SRCALPHA)
        image.fill(self.palette[ink])
        return Picture.centred(image)

    @_baked
    def icon(self, name: str, size: float, ink: Ink, glow: float) -> Picture:
        image = load_svg(name, self._pixels(size)).convert_alpha()
        image.fill(self.palette[ink], special_flags=pygame.BLEND_RGB_MULT)
        return Picture.centred(self._glowing(image, ink, glow, power=1.0))

    @_baked
    def mark(self, side: Side, size: float, step: int = DRAW_IN_STEPS) -> Picture:
        """With a `step`, the mark as far as it has drawn itself in."""
        image = load_svg(side.value.lower(), self._pixels(size)).convert_alpha()
        if step < DRAW_IN_STEPS:
            neon.erase_unwritten(image, side is Side.O, step / DRAW_IN_STEPS)
        return Picture.centred(self._glowing(image, SIDE_INK[side], size * 0.2, power=1.25))

    @_baked_in_steps
    def face(self, name: str, mood: str, size: float, ink: Ink, lit: bool = True) -> Steps:
        """A drawing of sprites/faces, bent in neon. The smaller it is, the thicker its tube."""
        pixels, stroke = self._pixels(size), 2.5 + 110 / size
        image = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
        for width, whiteness in _TUBE_LAYERS[: None if lit else 1]:
            layer = load_svg(f"faces/{name}", pixels, mood, stroke * width).convert_alpha()
            colour = pygame.Color(self.palette[ink]).lerp("white", whiteness)
            layer.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
            image.blit(layer, (0, 0))
            yield None
        yield Picture.centred(self._glowing(image, ink, lit * size * 0.055, power=1.0))

    @_baked
    def pool(self, size: float, ink: Ink) -> Picture:
        """The light that a sign throws on the wall behind it."""
        strength = 0 if self.high_contrast else 0.2
        return Picture.centred(neon.pool(self._pixels(size), self.palette[ink], strength))

    @_baked
    def tube(self, length: int, degrees: int, frame: Frame, breadth: int = 0) -> Picture:
        """A straight tube, or with a `breadth` a long loop of one, turned clockwise."""
        level = self.frame(length, breadth, frame).image
        if degrees % 90 == 0:
            return Picture.centred(pygame.transform.rotate(level, -degrees))
        turned = Picture.centred(pygame.transform.rotozoom(level, -degrees, 1))
        return turned.cropped(turned.image.get_rect())

    @_baked
    def tube_slice(self, length: int, degrees: int, frame: Frame, step: int) -> Picture:
        """What a growing tube gains in one step, so that a frame repaints only its tip."""
        whole = self.tube(length, degrees, frame)
        area, is_upright = whole.image.get_rect(), degrees == 90
        span = area.height if is_upright else area.width
        start, end = (int(span * theme.ease_out(i / STRIKE_STEPS)) for i in (step, step + 1))
        if is_upright:
            area.top, area.height = start, end - start
        else:
            area.left, area.width = start, end - start
        return whole.cropped(area)

    @_baked
    def rays(self, y: float, ink: Ink, band: int) -> Picture:
        """One band of the backdrop, with beams from a point `y` units below its centre."""
        top, bottom = (self.size[1] * each // RAY_BANDS for each in (band, band + 1))
        image = self.backdrop.subsurface(0, top, self.size[0], bottom - top).copy()
        image.blit(neon.rays(self.size, top, bottom, y * self.unit, self.palette[ink]), (0, 0))
        return Picture(image, 0, -top)

    def _bake(self, key: object, steps: Steps) -> Picture:
        """Goes on from where it last ran out of time."""
        self._unfinished.setdefault(key, steps)
        while key in self._unfinished:
            if self._seconds_left <= 0:
                self.is_behind = True
                return LEFT_OUT
            self._seconds_left -= self._take_step(key)
        return self._pictures[key]

    def _take_step(self, key: object) -> float:
        """Returns how long it took. A picture that this one is made from is never left out."""
        start, left = time.perf_counter(), self._seconds_left
        self._seconds_left = math.inf
        if picture := next(self._unfinished[key]):
            del self._unfinished[key]
            self._spare_pixels -= picture.area
            while self._spare_pixels < 0 and self._pictures:
                self._spare_pixels += self._pictures.popitem(last=False)[1].area
            self._pictures[key] = picture
        self._seconds_left = left
        return time.perf_counter() - start

    def _pixels(self, units: float) -> int:
        return max(2, round(units * self.unit))

    def _glowing(
        self, image: pygame.Surface, ink: Ink, glow: float, power: float
    ) -> pygame.Surface:
        if self.high_contrast or not glow:
            return image
        return neon.with_glow(image, self.palette[ink], glow * self.unit, power)
