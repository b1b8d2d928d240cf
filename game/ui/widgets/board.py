"""The board. It draws the position as it is now, and lets each mark catch up with it."""

from __future__ import annotations

import math
from typing import NamedTuple

from game.ai.helper import Stop
from game.ai.review import Threat
from game.engine import Position, Rules, Side
from game.engine.bitboard import CELLS, LINES, Line
from game.i18n import pgettext
from game.match.events import Event, Lifted, Moved, Restored, RoundStarted, Slipped, Undone
from game.match.modes.view import Board
from game.ui import theme
from game.ui.geometry import Box, Spot
from game.ui.render.art import DRAW_IN_STEPS, STRIKE_STEPS
from game.ui.render.canvas import Canvas, Fade
from game.ui.theme import SIDE_INK, Frame, Ink
from game.ui.widgets.sparks import draw_every_spark, draw_sparks

_MARK_SHARE = 0.68  # of a cell
_FAINTEST = 0.35  # the oldest mark never fades away: its cell is not free
_DIMMED = 0.45
_LIFT = 0.07  # of a cell
_APART = 0.07  # of a cell: a digit and the hourglass share a ring, each this far from its middle
_LONG_AGO = -math.inf


def cell_box(board: Box, cell: int) -> Box:
    row, column = divmod(cell - 1, 3)
    size = board.width / 3
    return Box(board.x + (column - 1) * size, board.y + (row - 1) * size, size, size)


def span_of(board: Box, line: Line) -> tuple[Box, float, int]:
    """A line's middle cell, the distance between its end cells, and its angle in degrees."""
    start, middle, end = sorted(cell_box(board, cell) for cell in line)
    dx, dy = end.x - start.x, end.y - start.y
    return middle, math.hypot(dx, dy), round(math.degrees(math.atan2(dy, dx)))


def draw_grid(canvas: Canvas, board: Box, tube: Frame = theme.GRID_TUBE) -> None:
    for offset in (-board.width / 6, board.width / 6):
        canvas.frame(Box(board.x + offset, board.y, 0, board.height), tube)
    for offset in (-board.width / 6, board.width / 6):
        canvas.frame(Box(board.x, board.y + offset, board.width, 0), tube)


def draw_cursor(canvas: Canvas, board: Box, cell: int, ink: Ink) -> None:
    box = cell_box(board, cell)
    canvas.icon("cursor", box.x, box.y, box.width * 0.86, ink, glow=5)


def draw_ghost(canvas: Canvas, board: Box, cell: int, side: Side) -> None:
    """Smaller than a real mark, so that it is never taken for a fading one."""
    box = cell_box(board, cell)
    canvas.put(canvas.art.mark(side, box.width * 0.42), box.x, box.y, alpha=0.26)


def draw_ring(canvas: Canvas, board: Box, cell: int, side: Side) -> None:
    """Round a cell that this side overlooked."""
    box = cell_box(board, cell)
    canvas.icon("dashed-ring", box.x, box.y, 0.94 * box.width, SIDE_INK[side], 3)


def draw_star(canvas: Canvas, board: Box, cell: int) -> None:
    """Points out a good move."""
    box = cell_box(board, cell)
    canvas.icon("star", box.x, box.y, box.width * 0.36, Ink.GOOD, glow=10)


def draw_tag(canvas: Canvas, board: Box, cell: int, text: str, ink: Ink) -> None:
    """A few words at the foot of a cell, clear of the grid's lines."""
    box = cell_box(board, cell)
    tag = Box(box.x, box.bottom - 24, canvas.art.fonts.width(text, theme.SMALL) + 16, 25)
    canvas.frame(tag, Frame(ink, stroke=1.2, radius=8))
    canvas.text(text, tag.x, tag.y, theme.SMALL, ink)


def draw_reply(canvas: Canvas, board: Box, threat: Threat, at_once: bool) -> None:
    """The move that wins: at once, or by force."""
    # Translators: each "on a cell" is a tag of 8 letters at most: what a move there would do.
    text = pgettext("on a cell", "Wins") if at_once else pgettext("on a cell", "Trap")
    draw_ghost(canvas, board, threat.cell, threat.side)
    draw_tag(canvas, board, threat.cell, text, SIDE_INK[threat.side])


def draw_stop(canvas: Canvas, board: Box, stop: Stop, mover: Side) -> None:
    """The move that the helper has stopped, and what would come of it."""
    draw_cursor(canvas, board, stop.cell, Ink.ALERT)
    draw_ghost(canvas, board, stop.cell, mover)
    # Translators: asks the player whether they really want to play here.
    draw_tag(canvas, board, stop.cell, pgettext("on a cell", "Sure?"), Ink.ALERT)
    if stop.threat:
        draw_reply(canvas, board, stop.threat, at_once=stop.moves == 1)
    for cell in stop.pair:
        draw_ring(canvas, board, cell, mover)


def _draw_threat(canvas: Canvas, board: Box, line: Line, ink: Ink) -> None:
    """Rings the cells of a line that is about to be made. It goes under the marks."""
    middle, distance, degrees = span_of(board, line)
    breadth = round(0.84 * middle.width)
    length = round(distance) + breadth
    loop = Frame(ink, stroke=2.5, radius=breadth // 2, fill=Ink.PANEL_LIT, glow=8)
    canvas.put(canvas.art.tube(length, degrees, loop, breadth), middle.x, middle.y, alpha=0.85)


def _draw_order(canvas: Canvas, board: Box, position: Position, leaving: int | None) -> None:
    """Numbers each side's marks from 1, the next to leave: above an X's crossing, or in an O."""
    for side in Side:
        for number, cell in enumerate(position.cells(side), start=1):
            box = cell_box(board, cell)
            x = box.x - _APART * box.width * (side is Side.O and cell == leaving)
            canvas.text(str(number), x, box.y - 0.3 * box.height * (side is Side.X), theme.MENU)


class _Moment(NamedTuple):
    time: float
    event: Moved
    dropped: Spot | None  # where a dragged mark was let go


class BoardView:
    def __init__(self) -> None:
        self.carried: Spot | None = None  # where the lifted mark has been dragged to
        self._time = 0.0
        self._moves: list[_Moment] = []  # those still being animated
        self._changed_at = _LONG_AGO
        self._lifted_at = _LONG_AGO
        self._shaken, self._shaken_at = 0, _LONG_AGO

    def update(self, seconds: float) -> None:
        self._time += seconds
        if self._moves and self._time - self._moves[0].time > theme.SPARKS:
            del self._moves[0]

    def hear(self, event: Event) -> None:
        match event:
            case Moved():
                self._moves.append(_Moment(self._time, event, self.carried))
                self._changed_at = self._time
            case Lifted():
                self._lifted_at = self._time
            case Slipped(_, cell):
                self.shake(cell)
            case RoundStarted() | Undone() | Restored():
                self.settle()

    def shake(self, cell: int) -> None:
        self._shaken, self._shaken_at = cell, self._time

    def settle(self) -> None:
        """The position has jumped, so nothing on the board is on its way anywhere."""
        self._moves.clear()
        self._changed_at = self._time - theme.STRIKE - theme.DRAW_IN
        self._shaken_at = _LONG_AGO

    def draw(self, canvas: Canvas, board: Box, shown: Board, still: bool) -> None:
        """`still` is reduced motion: every cue is there, and none of them moves."""
        position, lifted, oldest = shown.position, shown.lifted, shown.blinking
        threat = shown.stop.threat if shown.stop else shown.threat
        if threat and threat.line:
            _draw_threat(canvas, board, threat.line, SIDE_INK[threat.side])
        draw_grid(canvas, board)
        moves = [] if still else self._moves
        winning = {cell for line in position.lines for cell in line}
        for cell in CELLS:
            if side := position.owner(cell):
                box = cell_box(board, cell)
                alpha: float | Fade = _DIMMED if winning and cell not in winning else 1.0
                if cell == lifted:
                    alpha = _DIMMED
                    risen = 1 if still else theme.ease_out((self._time - self._lifted_at) / 0.12)
                    box = box._replace(y=box.y - risen * _LIFT * box.height)
                elif cell == oldest:
                    alpha = _DIMMED if still else self._pulse
                if cell == self._shaken and not still:
                    box = box._replace(x=box.x + self._shiver() * box.width)
                arrival = next((m for m in reversed(moves) if m.event.cell == cell), None)
                self._draw_mark(canvas, board, box, side, alpha, arrival, position.rules)
        leaving = lifted or oldest
        if shown.numbered:
            _draw_order(canvas, board, position, leaving)
        if leaving:
            box, ink = cell_box(board, leaving), SIDE_INK[position.to_move]
            depth = 0.33 * (position.to_move is Side.X)  # below the crossing, or in the ring
            x = box.x + _APART * box.width * (shown.numbered and position.to_move is Side.O)
            canvas.icon("hourglass", x, box.y + depth * box.height, box.width / 6, ink, glow=3)
        if lifted and self.carried:
            size = cell_box(board, lifted).width * _MARK_SHARE
            canvas.put(canvas.art.mark(position.to_move, size), *self.carried)
        if not position.rules.must_pick:
            for moment in moves:
                self._draw_departure(canvas, board, moment)
        if position.winner:
            self._draw_strikes(canvas, board, position, still)

    def _pulse(self, since_update: float) -> float:
        """Starts from full brightness at each move."""
        since = self._time + since_update - max(self._changed_at, 0.0)
        level = (1 + math.cos(math.tau * since / theme.PULSE)) / 2
        return _FAINTEST + (1 - _FAINTEST) * level

    def _shiver(self) -> float:
        progress = (self._time - self._shaken_at) / theme.SHAKE
        return 0.07 * (1 - progress) * math.sin(3 * math.tau * progress) if progress < 1 else 0

    def _draw_mark(
        self,
        canvas: Canvas,
        board: Box,
        box: Box,
        side: Side,
        alpha: float | Fade,
        arrival: _Moment | None,
        rules: Rules,
    ) -> None:
        size = box.width * _MARK_SHARE
        picture, x, y = canvas.art.mark(side, size), box.x, box.y
        if arrival and arrival.event.vacated and rules.must_pick:
            start = cell_box(board, arrival.event.vacated)
            from_x, from_y = arrival.dropped or (start.x, start.y - _LIFT * box.height)
            to_go = 1 - theme.ease_out((self._time - arrival.time) / theme.TRAVEL)
            x += (from_x - x) * to_go
            y += (from_y - y) * to_go
        elif arrival:
            step = max(1, round((self._time - arrival.time) / theme.STEP))
            if step < DRAW_IN_STEPS:
                picture = canvas.art.mark(side, size, step)
        canvas.put(picture, x, y, alpha)

    def _draw_departure(self, canvas: Canvas, board: Box, moment: _Moment) -> None:
        if moment.event.vacated:
            box, side = cell_box(board, moment.event.vacated), moment.event.side
            progress = (self._time - moment.time) / theme.SPARKS
            mark = canvas.art.mark(side, box.width * _MARK_SHARE)
            canvas.put(mark, box.x, box.y, alpha=0.6 - 3 * progress)
            draw_sparks(canvas, box.x, box.y, box.width * 0.62, SIDE_INK[side], progress)

    def _draw_strikes(self, canvas: Canvas, board: Box, position: Position, still: bool) -> None:
        age = self._time - self._changed_at - theme.DRAW_IN / 2
        slices = STRIKE_STEPS if still else round(min(age, theme.STRIKE) / theme.STEP)
        for line in position.lines:
            _draw_strike(canvas, board, line, slices)


def draw_every_animation(canvas: Canvas, board: Box) -> None:
    """All the pictures that moves can bring, in the order in which a round needs them."""
    for side in Side:
        draw_ghost(canvas, board, 1, side)
        draw_cursor(canvas, board, 1, SIDE_INK[side])
        for step in range(1, DRAW_IN_STEPS):
            canvas.art.mark(side, cell_box(board, 1).width * _MARK_SHARE, step)
    for line in LINES:
        _draw_strike(canvas, board, line, STRIKE_STEPS)
    for side in Side:
        draw_ring(canvas, board, 1, side)
        draw_every_spark(canvas, SIDE_INK[side])


def _draw_strike(canvas: Canvas, board: Box, line: Line, slices: int) -> None:
    frame = Frame(Ink.TEXT, stroke=board.width / 52, radius=0, fill=None, glow=20)
    middle, distance, degrees = span_of(board, line)
    length = round(1.36 * distance)
    for index in range(slices):
        canvas.put(canvas.art.tube_slice(length, degrees, frame, index), middle.x, middle.y)
