"""Dragging in Memory. Pressing a mark picks it, as any click does, so only the rest is here."""

from collections.abc import Callable

from game.engine.bitboard import CELLS
from game.match.match import Match
from game.ui.geometry import Box, Spot
from game.ui.input.intents import Click, Point, Release
from game.ui.render.canvas import Canvas
from game.ui.widgets.board import cell_box


class Drag:
    def __init__(
        self, match: Match, carry: Callable[[Spot | None], None], drop: Callable[[int], None]
    ) -> None:
        self._match, self._carry, self._drop = match, carry, drop
        self._pressed: int | None = None  # the cell on which the held button went down

    def follow(self, intent: Click | Point | Release, canvas: Canvas, board: Box) -> None:
        """A mark let go on its own cell or off the board stays picked, for a click to place."""
        spot = canvas.to_units(intent.pixel)
        cell = next((each for each in CELLS if cell_box(board, each).contains(*spot)), None)
        is_carrying = self._pressed is not None and self._pressed == self._match.lifted
        if isinstance(intent, Click):
            self._pressed = cell
        elif isinstance(intent, Release):
            if is_carrying and cell and cell != self._pressed:
                self._drop(cell)
            self.end()
        elif is_carrying:
            self._carry(spot)

    def end(self) -> None:
        self._pressed = None
        self._carry(None)
