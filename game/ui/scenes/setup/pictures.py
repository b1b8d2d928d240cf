"""The set-up's choices as pictures: a board for each of the rules, a meter for each level."""

import math
from collections.abc import Callable
from functools import partial

from game.ai.opponent import FIXED_LEVELS, Level
from game.engine import Round, Rules, Side
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.board import cell_box
from game.ui.widgets.buttons import plate
from game.ui.widgets.miniature import draw_miniature

_CHOSEN = Frame(Ink.X, stroke=3, fill=Ink.PANEL_LIT, glow=9)
_GAP = 12
_RULES = {  # the moves in its picture, and the words under it
    Rules.INFINITE: ((2, 1, 5, 8, 9, 7), "Your oldest mark leaves"),
    Rules.MEMORY: ((2, 1, 5, 8, 9, 7), "Remember it, and move it"),
    Rules.CLASSIC: ((5, 1, 3, 7, 4, 6, 8, 2, 9), "Marks stay. Ties happen"),
}
_FORGOTTEN = (2, 5, 9)  # which of X's marks is the oldest?
_WAVE = (2, 4, 3, 5, 3)  # the adaptive level's meter


def grid(row: Box, count: int, most_across: int) -> list[Box]:
    """Boxes in as few even rows as will hold them, from `row` down."""
    rows = math.ceil(count / most_across)
    across = math.ceil(count / rows)
    boxes = []
    for _ in range(rows):
        boxes += row.columns(across, _GAP)
        row = row.below(_GAP - 4)
    return boxes[:count]


def draw_rules(
    canvas: Canvas, box: Box, rules: Rules, is_chosen: bool, pick: Callable[[Rules], None]
) -> None:
    ink = _choice(canvas, Control(rules.value, box, partial(pick, rules)), is_chosen)
    moves, words = _RULES[rules]
    lines = 56 if canvas.tall else 28
    side = round(min(box.width - 56, box.height - lines - 76))
    top = box.y - (side + lines + 46) / 2
    board = Box(box.x, top + side / 2, side, side)
    draw_miniature(canvas, board, Round.of(rules, moves=moves).position)
    for cell in _FORGOTTEN if rules.must_pick else ():
        spot = cell_box(board, cell)
        canvas.put(canvas.art.text("?", theme.SMALL, Ink.TEXT), spot.right - 7, spot.top + 10)
    canvas.text(rules.value.title(), box.x, board.bottom + 30, theme.MENU, ink)
    below = Box(box.x, board.bottom + 48 + lines / 2, box.width - 16, lines)
    canvas.paragraph(words, below, theme.SMALL, Ink.TEXT if is_chosen else Ink.QUIET)


def draw_level(
    canvas: Canvas, box: Box, level: Level, is_chosen: bool, pick: Callable[[Level], None]
) -> None:
    ink = _choice(canvas, Control(level.value, box, partial(pick, level)), is_chosen)
    is_fixed = level in FIXED_LEVELS
    for index, size in enumerate(range(1, len(FIXED_LEVELS) + 1) if is_fixed else _WAVE):
        is_lit = not is_fixed or index <= FIXED_LEVELS.index(level)
        bar = Box(box.x + (index - 2) * 13, box.y - 3 - size * 2.5, 8, size * 5)
        canvas.block(bar, (Ink.X if is_chosen else Ink.TEXT) if is_lit else Ink.EDGE)
    canvas.text(level.value.title(), box.x, box.y + 19, theme.BODY, ink, room=box.width - 12)


def draw_player(canvas: Canvas, box: Box, choice: Choice, place: int, phone: bool | None) -> None:
    """The first two show the marks that they begin with, and the others their place in line.

    `phone` is whether theirs is connected, or None if they have none.
    """
    ink = plate(canvas, Control(choice.id, box, choice.press))
    if place < len(Side):
        canvas.put(canvas.art.mark(list(Side)[place], 22), box.left + 24, box.y)
    else:
        canvas.text(str(place + 1), box.left + 24, box.y, theme.BODY, Ink.QUIET)
    if phone is not None:
        canvas.icon("phone", box.right - 8, box.top + 10, 22, Ink.GOOD if phone else Ink.ALERT, 4)
    room = Box(box.x + 16, box.y, box.width - 48, box.height)
    canvas.paragraph(choice.label, room, theme.LABEL, ink)


def _choice(canvas: Canvas, control: Control, is_chosen: bool) -> Ink:
    """One of several. The chosen one keeps its tick and its colour also under the focus."""
    ink, box = plate(canvas, control), control.box
    if not is_chosen:
        return ink
    if control.id != canvas.focus:
        canvas.frame(box, _CHOSEN)
    canvas.icon("tick", box.right - 20, box.top + 20, 16, Ink.X)
    return Ink.X
