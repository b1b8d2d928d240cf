"""What Records can show: one of its tabs, or one player or match."""

from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.pager import Pager


class Sheet:
    fits = (1, 1)  # how many items a page holds, in a wide window and in a tall one

    def __init__(self, items: int = 0) -> None:
        self._pager = Pager(items)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def turn(self, step: int, tall: bool) -> None:
        self._pager.turn(step, self.fits[tall])

    def _page(self, canvas: Canvas, pager_y: float) -> range:
        """Draws the pager, and returns the items to draw."""
        self._pager.draw(canvas, pager_y, self.fits[canvas.tall])
        return self._pager.shown(self.fits[canvas.tall])


def body_of(canvas: Canvas) -> Box:
    """The room under the tabs, less the pager's."""
    return Box(0, 10, 680, 860) if canvas.tall else Box(0, 20, min(canvas.width - 60, 1040), 460)
