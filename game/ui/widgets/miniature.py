"""A small, still board: a picture of some rules, or of how a round ended."""

from game.engine import Position
from game.engine.bitboard import CELLS
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.board import cell_box, draw_grid, span_of

_GRID = Frame(Ink.GRID, stroke=2.5, radius=0, fill=None, glow=6)
_STRIKE = Frame(Ink.TEXT, stroke=3, radius=0, fill=None, glow=6)


def draw_miniature(canvas: Canvas, board: Box, position: Position) -> None:
    """The mark that is about to leave is faint, and so is any that is outside a winning line."""
    draw_grid(canvas, board, _GRID)
    winning = {cell for line in position.lines for cell in line}
    oldest = position.oldest if position.rules.shows_oldest else None
    for cell in CELLS:
        if side := position.owner(cell):
            is_faint = cell == oldest or (winning and cell not in winning)
            box, alpha = cell_box(board, cell), 0.35 if is_faint else 1
            canvas.put(canvas.art.mark(side, box.width * 0.7), box.x, box.y, alpha)
    for line in position.lines:
        middle, distance, degrees = span_of(board, line)
        canvas.put(canvas.art.tube(round(1.3 * distance), degrees, _STRIKE), middle.x, middle.y)
