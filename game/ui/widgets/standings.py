"""How a party stands: a table for Winner stays on, and the bracket for a knockout."""

from collections.abc import Callable
from functools import partial

from game.engine import Side
from game.match.party.bracket import Bracket, Pairing, entrants, height
from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn
from game.ui import theme
from game.ui.controls import Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import SIDE_INK, Frame, Ink
from game.ui.widgets.buttons import plate

Leave = Callable[[str], object] | None  # None while nobody may leave

_PITCH = 76  # of a row, where there is the room
_GAP = 4
_ELBOW = 26  # between a bracket's columns
_TROPHY = 52
_PLACES = ("1st in line", "2nd in line", "3rd in line", "4th in line", "5th in line", "6th in line")


def draw_table(canvas: Canvas, area: Box, party: StaysOn, leave: Leave) -> None:
    standings, sides = party.standings, dict(zip(party.pair, Side, strict=True))
    pitch = min(_PITCH, area.height / len(standings))
    for row, ((name, wins), rank) in enumerate(zip(standings, party.places, strict=True)):
        y = area.y + (row - (len(standings) - 1) / 2) * pitch
        box, side = Box(0, y, theme.COLUMN, pitch - 2 * _GAP), sides.get(name)
        _draw_plate(canvas, box, name, side, leave)
        if leave:
            canvas.icon("cross", box.right - 18, y, 13, Ink.QUIET)
        canvas.text(str(rank), box.left + 30, y, theme.LABEL, Ink.QUIET)
        ink = SIDE_INK[side] if side else Ink.TEXT
        canvas.text(name, box.left + 62, y, theme.MENU, ink, align=LEFT, room=330)
        if side:
            canvas.put(canvas.art.mark(side, 30), box.right - 166, y)
        else:
            place = _PLACES[party.queue.index(name)]
            canvas.text(place, box.right - 150, y, theme.SMALL, Ink.QUIET, align=RIGHT)
        canvas.text(str(wins), box.right - 90, y, theme.MENU, ink, room=90)


def draw_bracket(canvas: Canvas, area: Box, party: Knockout, leave: Leave) -> None:
    """A player with a bye first appears in the column in which they first play."""
    rows, columns = entrants(party.bracket), height(party.bracket)
    pitch = min(_PITCH * 1.3, area.height / len(rows))
    span = min(330, (area.width - _TROPHY) / columns)
    end = area.x + (span * columns - _TROPHY) / 2  # of the final's line
    size = span - _ELBOW, min(64, pitch - _GAP)
    contenders = party.contenders

    def middle(bracket: Bracket) -> float:
        if isinstance(bracket, str):
            return area.y + (rows.index(bracket) - (len(rows) - 1) / 2) * pitch
        return (middle(bracket.x) + middle(bracket.o)) / 2

    def draw(match: Pairing, depth: int) -> None:
        right, is_up = end - depth * span, match == party.current
        winner, joint = party.winner_of(match), right - _ELBOW / 2
        top, bottom = middle(match.x), middle(match.o)
        line = Ink.TEXT if is_up else Ink.GRID
        canvas.block(Box(joint, middle(match), 2, bottom - top + 2), line)
        canvas.block(Box(joint + _ELBOW / 4, middle(match), _ELBOW / 2, 2), line)
        for side, source, wins in zip(Side, (match.x, match.o), match.score, strict=True):
            box = Box(right - _ELBOW - size[0] / 2, middle(source), *size)
            canvas.block(Box(joint - _ELBOW / 4, box.y, _ELBOW / 2, 2), line)
            if name := party.winner_of(source):
                is_in = name in contenders and winner is None
                _draw_plate(canvas, box, name, side if is_up else None, leave if is_in else None)
                ink = SIDE_INK[side] if is_up else Ink.TEXT if name in contenders else Ink.QUIET
                score = str(wins) if any(match.score) else "left" if name in party.gone else ""
                _draw_entrant(canvas, box, name, score, ink, bool(leave and is_in))
            else:
                canvas.frame(box, theme.PANEL._replace(fill=None))
            if isinstance(source, Pairing):
                draw(source, depth + 1)

    assert isinstance(party.bracket, Pairing)
    draw(party.bracket, 0)
    canvas.icon("trophy", end + _TROPHY / 2 + 4, middle(party.bracket), _TROPHY, Ink.O, glow=8)


def _draw_plate(canvas: Canvas, box: Box, name: str, side: Side | None, leave: Leave) -> None:
    id_ = f"leave {name}"
    if leave:
        plate(canvas, Control(id_, box, partial(leave, name), Kind.BOARD_BUTTON))
    if not leave or id_ not in (canvas.focus, canvas.hover):
        canvas.frame(box, Frame(SIDE_INK[side], stroke=2) if side else theme.PANEL)


def _draw_entrant(
    canvas: Canvas, box: Box, name: str, score: str, ink: Ink, has_cross: bool
) -> None:
    """The cross stands apart from the score, where it would read as "times"."""
    if has_cross:
        canvas.icon("cross", box.left + 16, box.y, 13, Ink.QUIET)
    left = box.left + (26 if has_cross else 8)
    right = canvas.text(score, box.right - 12, box.y, theme.BODY, ink, align=RIGHT).left - 4
    room = Box((left + right) / 2, box.y, right - left, box.height)
    canvas.paragraph(name, room, theme.LABEL, ink)
