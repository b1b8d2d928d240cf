"""A small, still board: a picture of some rules, or of how a round ended."""

import math

from game.engine import Position
from game.engine.bitboard import CELLS
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.board import cell_box

_GRID = Frame(Ink.GRID, stroke=2.5, radius=0, fill=None, glow=6)
_STRIKE = Frame(Ink.TEXT, stroke=3, radius=0, fill=None, glow=6)


def draw_miniature(canvas: Canvas, board: Box, position: Position) -> None:
    """The mark that is about to leave is faint, and so is any that is outside a winning line."""
    for offset in (-board.width / 6, board.width / 6):
        canvas.frame(Box(board.x + offset, board.y, 0, board.height), _GRID)
        canvas.frame(Box(board.x, board.y + offset, board.width, 0), _GRID)
    winning = {cell for line in position.lines for cell in line}
    oldest = position.oldest if position.rules.shows_oldest else None
    for cell in CELLS:
        if side := position.owner(cell):
            box, is_faint = (
                cell_box(board, cell),
                cell == oldest or (winning and cell not in winning),
            )
            canvas.put(
                canvas.art.mark(side, box.width * 0.7), box.x, box.y, 0.35 if is_faint else 1
            )
    for line in position.lines:
        start, middle, end = sorted(cell_box(board, cell) for cell in line)
        dx, dy = end.x - start.x, end.y - start.y
        length, degrees = round(1.3 * math.hypot(dx, dy)), round(math.degrees(math.atan2(dy, dx)))
        canvas.put(canvas.art.tube(length, degrees, _STRIKE), middle.x, middle.y)
