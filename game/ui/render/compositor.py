"""Paints a list of sprites, touching only the pixels where it differs from the last list.

Scenes describe the whole screen and never say what changed, so they cannot
forget to. The difference is found here.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame

OPAQUE = 255


class Sprite(NamedTuple):
    image: pygame.Surface  # never drawn on once baked, so its identity stands for its pixels
    x: int
    y: int
    alpha: int

    @property
    def rect(self) -> pygame.Rect:
        return self.image.get_rect().move(self.x, self.y)


class Compositor:
    def __init__(self) -> None:
        self._shown: Sequence[Sprite] | None = None
        self._rects: list[pygame.Rect] = []  # of the sprites shown

    def invalidate(self) -> None:
        """The target no longer holds what was last painted."""
        self._shown = None

    def paint(self, target: pygame.Surface, sprites: Sequence[Sprite]) -> list[pygame.Rect]:
        """The lowest sprites must cover the target. Returns the areas that changed."""
        whole = target.get_rect()
        areas = _merged(rect.clip(whole) for rect in self._replace_shown(sprites, whole))
        for area in areas:
            target.set_clip(area)
            for index in area.collidelistall(self._rects):
                image, x, y, alpha = sprites[index]
                if alpha < OPAQUE:
                    image = image.subsurface(image.get_rect())  # the same pixels, its own opacity
                    image.set_alpha(alpha)
                target.blit(image, (x, y))
        target.set_clip(None)
        return areas

    def _replace_shown(self, sprites: Sequence[Sprite], whole: pygame.Rect) -> list[pygame.Rect]:
        """Returns where the new sprites differ from the old."""
        old, self._shown = self._shown, sprites
        if old is not None and len(old) == len(sprites):
            unlike = [index for index, sprite in enumerate(sprites) if sprite != old[index]]
            if all(old[index][:-1] == sprites[index][:-1] for index in unlike):  # but for alpha
                return [self._rects[index] for index in unlike]
        self._rects = [sprite.rect for sprite in sprites]
        if old is None:
            return [whole]
        changed = set(old).symmetric_difference(sprites)
        before, after = ([s for s in each if s not in changed] for each in (old, sprites))
        if before != after:  # the same sprites, stacked in another order
            return [whole]
        return [sprite.rect for sprite in changed]


def painted(size: tuple[int, int], sprites: Sequence[Sprite]) -> pygame.Surface:
    picture = pygame.Surface(size)
    Compositor().paint(picture, sprites)
    return picture


def _merged(rects: Iterable[pygame.Rect]) -> list[pygame.Rect]:
    """Joins the rectangles that overlap, so that no pixel is painted twice."""
    apart: list[pygame.Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(apart)) >= 0:
            rect.union_ip(apart.pop(index))
        apart.append(rect)
    return apart
