"""Gets sprites onto the window: at its own size, through transitions and while it is resized."""

from collections.abc import Sequence

import pygame

from game.ui import theme
from game.ui.desktop.window import Window
from game.ui.render.art import Art
from game.ui.render.compositor import OPAQUE, Compositor, Sprite, painted

_SETTLE_SECONDS = 0.15  # a size must hold this long before everything is baked for it
_SMALLEST = 64
_RISE = 14  # units that a new screen travels as it fades in


class Screen:
    def __init__(self, window: Window, high_contrast: bool) -> None:
        self.window = window
        self.art = Art(self._size(), high_contrast)
        self.minimised = False
        self._compositor = Compositor()
        self.sprites: Sequence[Sprite] = ()  # as last shown
        self._seen_size = self.art.size
        self._until_settled = 0.0
        self._stretched: pygame.Surface | None = None  # the last true frame, during a resize
        self._fade_left = 0.0

    @property
    def is_steady(self) -> bool:
        """Neither a transition nor a resize is under way."""
        return not self._fade_left and self._seen_size == self.art.size

    def invalidate(self) -> None:
        self._compositor.invalidate()

    def rebake(self, high_contrast: bool | None = None) -> None:
        """Brings the art up to date with the window's size, and with the palette if given."""
        contrast = self.art.high_contrast if high_contrast is None else high_contrast
        if (self._size(), contrast) != (self.art.size, self.art.high_contrast):
            self.art = Art(self._size(), contrast)
            self._seen_size, self._stretched = self.art.size, None
            self.invalidate()

    def fade_in(self) -> None:
        self._fade_left = theme.TRANSITION

    def update(self, seconds: float) -> None:
        self._fade_left = max(0.0, self._fade_left - seconds)
        self._until_settled -= seconds
        if self._seen_size != self.art.size:
            self._notice_resize()
            if self._until_settled <= 0:
                self.rebake()

    def show(self, backdrop: list[Sprite], behind: list[Sprite], front: list[Sprite]) -> None:
        """In a transition, the sprites in front rise while a veil of the backdrop thins.

        Fading each sprite would look the same, but pygame takes five times as long over it.
        """
        self._notice_resize()
        if self._seen_size != self.art.size:
            self._show_stretched()
            return
        if self._fade_left:
            arrived = theme.ease_out(1 - 0.85 * self._fade_left / theme.TRANSITION)
            drop = round((1 - arrived) * _RISE * self.art.unit)
            front = [each._replace(y=each.y + drop) for each in front]
            front += [each._replace(alpha=round((1 - arrived) * OPAQUE)) for each in backdrop]
            self.invalidate()  # the veil changes everywhere, so there is nothing to compare
        self.sprites, self._stretched = backdrop + behind + front, None
        if areas := self._compositor.paint(self.window.surface, self.sprites):
            pygame.display.update(areas)

    def _notice_resize(self) -> None:
        if (size := self._size()) != self._seen_size:
            self._seen_size, self._until_settled = size, _SETTLE_SECONDS
            self.invalidate()

    def _show_stretched(self) -> None:
        """Baking for every size that a dragged edge passes through would stall the drag."""
        if self._stretched is None:
            self._stretched = painted(self.art.size, self.sprites)
        surface = self.window.surface
        pygame.transform.scale(self._stretched, surface.get_size(), surface)
        pygame.display.flip()

    def _size(self) -> tuple[int, int]:
        width, height = self.window.surface.get_size()
        return max(_SMALLEST, width), max(_SMALLEST, height)
