"""Who was winning at each move of a round: X above the line, O below it."""

from game.ai.review import Review
from game.engine import Side
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import SIDE_INK, Frame, Ink

_LABEL_WIDTH = 44
_NARROWEST, _WIDEST = 26, 56  # a move's column
_OVERVIEW_PARTS = 100


class Timeline:
    """A round too long for one row shows the moves near the cursor, over a bar of the whole."""

    def __init__(self, review: Review, box: Box, step: int) -> None:
        self._review, self._box, self._step = review, box, step
        self._count = len(review.round.moves)
        self._left, self._width = box.left + _LABEL_WIDTH, box.width - _LABEL_WIDTH - 16
        shown = min(self._count, int(self._width // _NARROWEST))
        first = 1 + min(self._count - shown, max(0, step - 1 - shown // 2))
        self._steps = range(first, first + shown)
        self._pitch = min(_WIDEST, self._width / max(1, shown))

    @property
    def overview(self) -> Box | None:
        """Where the bar of the whole round lies, if there is one."""
        if len(self._steps) == self._count:
            return None
        return Box(self._left + self._width / 2, self._box.bottom + 15, self._width, 22)

    def step_at(self, x: float) -> int:
        return self._steps.start + int((x - self._left) // self._pitch)

    def step_in_overview(self, x: float) -> int:
        return 1 + int((x - self._left) / self._width * self._count)

    def draw(self, canvas: Canvas) -> None:
        box, review = self._box, self._review
        for side, offset in ((Side.X, -17), (Side.O, 17)):
            canvas.text(side.value, box.left + 24, box.y + offset, theme.SMALL, SIDE_INK[side])
        canvas.block(Box(self._left + self._width / 2, box.y, self._width, 1.5), Ink.EDGE)
        for column, step in enumerate(self._steps):
            x, leader = self._left + (column + 0.5) * self._pitch, review.leaders[step]
            if leader:
                y = box.y + (-15 if leader is Side.X else 15)
                canvas.block(Box(x, y, self._pitch - 6, 24), SIDE_INK[leader], alpha=0.85)
            else:
                canvas.block(Box(x, box.y, self._pitch - 6, 5), Ink.QUIET)
            if mistake := review.mistakes.get(step - 1):  # on the side that went wrong
                y = box.y + (-17 if mistake.side is Side.X else 17)
                canvas.icon("cross", x, y, 16, Ink.ALERT)
            if step == self._step:
                cursor = Frame(Ink.TEXT, stroke=2, radius=6, fill=None)
                canvas.frame(Box(x, box.y, self._pitch, box.height - 12), cursor)
        if bar := self.overview:
            self._draw_overview(canvas, bar)

    def _draw_overview(self, canvas: Canvas, bar: Box) -> None:
        parts = min(self._count, _OVERVIEW_PARTS)
        width = bar.width / parts
        for part in range(parts):
            leader = self._review.leaders[(part + 1) * self._count // parts]
            y = bar.y + (0 if leader is None else -4 if leader is Side.X else 4)
            ink = SIDE_INK[leader] if leader else Ink.EDGE
            canvas.block(
                Box(bar.left + (part + 0.5) * width, y, width + 1, 8 if leader else 2), ink
            )
        x = bar.left + bar.width * max(0, self._step - 0.5) / self._count
        canvas.block(Box(x, bar.y, 3, bar.height), Ink.TEXT)
