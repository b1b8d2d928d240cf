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

    def invalidate(self) -> None:
        """The target no longer holds what was last painted."""
        self._shown = None

    def paint(
        self, target: pygame.Surface, backdrop: pygame.Surface, sprites: Sequence[Sprite]
    ) -> list[pygame.Rect]:
        """Returns the areas that changed."""
        if sprites == self._shown:
            return []
        areas = self._stale_areas(sprites, target.get_rect())
        rects = [sprite.rect for sprite in sprites]
        for area in areas:
            target.set_clip(area)
            target.blit(backdrop, area, area)
            for index in area.collidelistall(rects):
                image, x, y, alpha = sprites[index]
                image.set_alpha(alpha)
                target.blit(image, (x, y))
                image.set_alpha(OPAQUE)
        target.set_clip(None)
        self._shown = sprites
        return areas

    def _stale_areas(self, sprites: Sequence[Sprite], whole: pygame.Rect) -> list[pygame.Rect]:
        if self._shown is None:
            return [whole]
        changed = set(self._shown).symmetric_difference(sprites)
        before, after = ([s for s in each if s not in changed] for each in (self._shown, sprites))
        if before != after:  # the same sprites, stacked in another order
            return [whole]
        return _merged(sprite.rect.clip(whole) for sprite in changed)


def _merged(rects: Iterable[pygame.Rect]) -> list[pygame.Rect]:
    """Joins the rectangles that overlap, so that no pixel is painted twice."""
    apart: list[pygame.Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(apart)) >= 0:
            rect.union_ip(apart.pop(index))
        apart.append(rect)
    return apart
