"""What Records can show: one of its tabs, or one player or match."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Generic, TypeVar

from game.i18n import _
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Ink
from game.ui.widgets.buttons import arrow_button

T = TypeVar("T")


class Sheet:
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def turn(self, step: int, tall: bool) -> None:
        """Turns the page, if there are pages."""


class PagedSheet(Sheet, Generic[T]):
    fits: tuple[int, int]  # how many items a page holds, in a wide window and in a tall one
    arrows_below = 24  # the body

    def __init__(self, count: int, fetch: Callable[[range], Sequence[T]]) -> None:
        """Only the page on show is fetched."""
        self._count = count
        self._fetch = lru_cache(maxsize=1)(fetch)
        self._first = 0  # an item on the page, which stays in sight if the window changes shape

    def turn(self, step: int, tall: bool) -> None:
        fits = self.fits[tall]
        self._first = (self._first // fits + step) % max(1, math.ceil(self._count / fits)) * fits

    def _page(self, canvas: Canvas, row: Box, gap: float, across: int = 1) -> list[tuple[T, Box]]:
        """Draws the arrows that turn the page, and returns its items, placed from `row` down."""
        fits, y = self.fits[canvas.tall], body_of(canvas).bottom + self.arrows_below
        page, pages = self._first // fits, math.ceil(self._count / fits)
        if pages > 1:
            words = _("{page:,} of {pages:,}", page=page + 1, pages=pages)
            canvas.text(words, 0, y, theme.SMALL, Ink.QUIET)
            for id_, direction, step in (("previous", "left", -1), ("next", "right", 1)):
                turn = partial(self.turn, step, canvas.tall)
                arrow_button(canvas, Control(id_, Box(step * 150, y, 100, 42), turn), direction)
        items = self._fetch(range(page * fits, min(self._count, (page + 1) * fits)))
        return list(zip(items, row.grid(len(items), across, gap), strict=True))


def body_of(canvas: Canvas) -> Box:
    """The room under the tabs, less that of the arrows."""
    return Box(0, 10, 680, 860) if canvas.tall else Box(0, 20, min(canvas.width - 60, 1040), 460)
