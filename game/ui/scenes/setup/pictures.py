"""The set-up's choices as pictures: a board for each of the rules, a face for each level."""

import math
from collections.abc import Callable
from functools import partial

from game.ai.opponent import FIXED_LEVELS, Level
from game.engine import Round, Rules
from game.i18n import N_, _
from game.match import wording
from game.match.faces import LEVEL_FACES
from game.match.roster import Player
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.board import cell_box
from game.ui.widgets.buttons import plate
from game.ui.widgets.miniature import draw_miniature
from game.ui.widgets.people import draw_face, draw_name, face_ink

_CHOSEN = Frame(Ink.X, stroke=3, fill=Ink.PANEL_LIT, glow=9)
_GAP = 10
_RULES = {  # the moves in its picture, and the words under it
    # Translators: these three stand under a picture of the rules, in about 25 letters.
    Rules.INFINITE: ((2, 1, 5, 8, 9, 7), N_("Your oldest mark vanishes")),
    Rules.MEMORY: ((2, 1, 5, 8, 9, 7), N_("Remember your oldest")),
    Rules.CLASSIC: ((5, 1, 3, 7, 4, 6, 8, 2, 9), N_("Marks never vanish")),
}
_FORGOTTEN = (2, 5, 9)  # which of X's marks is the oldest?
_WAVE = (2, 4, 3, 5, 3)  # the adaptive level's meter


def grid(row: Box, count: int, most_across: int) -> list[Box]:
    """Boxes in as few even rows as will hold them, from `row` down."""
    rows = math.ceil(count / most_across)
    across = math.ceil(count / rows)
    return row.grid(rows * across, across, _GAP)[:count]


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
    canvas.text(wording.rules_name(rules), box.x, board.bottom + 30, theme.MENU, ink)
    below = Box(box.x, board.bottom + 48 + lines / 2, box.width - 16, lines)
    canvas.paragraph(_(words), below, theme.SMALL, Ink.TEXT if is_chosen else Ink.QUIET)


def draw_level(
    canvas: Canvas, box: Box, level: Level, is_chosen: bool, pick: Callable[[Level], None]
) -> None:
    ink = _choice(canvas, Control(level.value, box, partial(pick, level)), is_chosen)
    is_fixed = level in FIXED_LEVELS
    draw_face(canvas, LEVEL_FACES[level], box.x - 26, box.y - 16, 52)
    for index, size in enumerate(range(1, len(FIXED_LEVELS) + 1) if is_fixed else _WAVE):
        is_lit = not is_fixed or index <= FIXED_LEVELS.index(level)
        height = size * 5 if is_lit or not canvas.art.high_contrast else 2  # where all is white
        bar = Box(box.x + 12 + index * 9, box.y + 4 - height / 2, 6, height)
        canvas.block(bar, (Ink.X if is_chosen else Ink.TEXT) if is_lit else Ink.EDGE)
    canvas.text(wording.level_name(level), box.x, box.y + 29, theme.LABEL, ink, room=box.width - 12)


def draw_player_tile(
    canvas: Canvas,
    box: Box,
    player: Player,
    number: int,
    ask: Callable[[], object],
    change_face: Callable[[], object],
) -> None:
    """The face and the name are a button each."""
    side = min(box.height, round(0.27 * box.width))
    face = Box(box.left + side / 2, box.y, side, box.height)
    name = Box(box.x + face.width / 2, box.y, box.width - face.width, box.height)
    canvas.frame(box)
    for control in (
        Control(f"face {number}", face, change_face),
        Control(f"player {number}", name, ask),
    ):
        if canvas.add(control):
            canvas.frame(control.box, theme.FOCUSED)
    draw_face(canvas, player, face.x, face.y, face.width - 10)
    room = name._replace(width=name.width - 4)
    draw_name(canvas, player.label, room, theme.MENU, face_ink(player.face))


def _choice(canvas: Canvas, control: Control, is_chosen: bool) -> Ink:
    """One of several. The chosen one keeps its tick and its colour also under the focus."""
    ink, box = plate(canvas, control), control.box
    if not is_chosen:
        return ink
    if control.id != canvas.focus:
        canvas.frame(box, _CHOSEN)
    canvas.icon("tick", box.right - 20, box.top + 20, 16, Ink.X)
    return Ink.X
