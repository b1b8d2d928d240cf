"""The pages of a long list, and the arrows that turn them."""

import math
from functools import partial

from game.i18n import _
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate


class Pager:
    """How many items fit is asked for each time, since the window can change its shape."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._first = 0  # an item on the page

    def shown(self, fits: int) -> range:
        start = self._first // fits * fits
        return range(start, min(self._count, start + fits))

    def turn(self, step: int, fits: int) -> None:
        self._first = (self._first // fits + step) % self._pages(fits) * fits

    def draw(self, canvas: Canvas, y: float, fits: int) -> None:
        if (pages := self._pages(fits)) > 1:
            words = _("{page:,} of {pages:,}", page=self._first // fits + 1, pages=pages)
            canvas.text(words, 0, y, theme.SMALL, Ink.QUIET)
            for id_, icon, step in (("previous", "left", -1), ("next", "right", 1)):
                box = Box(step * 150, y, 100, 42)
                ink = plate(canvas, Control(id_, box, partial(self.turn, step, fits)))
                canvas.icon(icon, box.x, y, 18, ink)

    def _pages(self, fits: int) -> int:
        return max(1, math.ceil(self._count / fits))
