"""What Records can show: one of its tabs, or one player or match."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.pager import Pager

T = TypeVar("T")


class Sheet:
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def turn(self, step: int, tall: bool) -> None:
        """Turns the page, if there are pages."""


class PagedSheet(Sheet, Generic[T]):
    fits: tuple[int, int]  # how many items a page holds, in a wide window and in a tall one

    def __init__(self, count: int, fetch: Callable[[range], Sequence[T]]) -> None:
        """Only the page on show is fetched."""
        self._pager = Pager(count)
        self._fetch = lru_cache(maxsize=1)(fetch)

    def turn(self, step: int, tall: bool) -> None:
        self._pager.turn(step, self.fits[tall])

    def _page(self, canvas: Canvas, pager_y: float) -> Sequence[T]:
        """Draws the pager, and returns the items to draw."""
        self._pager.draw(canvas, pager_y, self.fits[canvas.tall])
        return self._fetch(self._pager.shown(self.fits[canvas.tall]))


def body_of(canvas: Canvas) -> Box:
    """The room under the tabs, less the pager's."""
    return Box(0, 10, 680, 860) if canvas.tall else Box(0, 20, min(canvas.width - 60, 1040), 460)
