"""Who was winning at each move of a round: X above the line, O below it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from game.ai.grades import Grade
from game.ai.review import Review
from game.engine import Side
from game.i18n import NP_, _
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.theme import SIDE_INK, Frame, Ink
from game.ui.widgets.buttons import plate

_LABEL_WIDTH = 44
_NARROWEST, _WIDEST = 26, 56  # a move's column
_OVERVIEW_PARTS = 100
_OVERVIEW_FOCUS = theme.FOCUSED._replace(stroke=2, radius=6, fill=None, glow=0)
_KEY_WIDTH, _KEY_GAP = 32, 14  # in the legend: the room for a colour, and between entries


class Symbol(NamedTuple):
    """The signs are chess's, since a cross or a ring would be taken for a mark."""

    name: str
    sign: str
    ink: Ink


# Translators: each "kind of move" labels a move in Review, in 14 letters at most.
_NOTE = Symbol(NP_("kind of move", "Note"), "i", Ink.QUIET)
SYMBOLS = {
    Grade.MISSED_WIN: Symbol(NP_("kind of move", "Missed win"), "??", Ink.ALERT),
    Grade.MISSED_BLOCK: Symbol(NP_("kind of move", "Missed block"), "??", Ink.ALERT),
    Grade.MISTAKE: Symbol(NP_("kind of move", "Mistake"), "?", Ink.ALERT),
    Grade.ALREADY_LOST: _NOTE,
    Grade.EVEN_OPENING: _NOTE,
    Grade.DEALT: Symbol(NP_("kind of move", "Dealt"), "•", Ink.QUIET),
}


def draw_sign(canvas: Canvas, symbol: Symbol, x: float, y: float) -> None:
    canvas.put(canvas.art.text(symbol.sign, theme.BODY._replace(weight="Bold"), symbol.ink), x, y)


class Timeline:
    """A round too long for one row shows the moves near the cursor, over a bar of the whole."""

    def __init__(self, review: Review, box: Box, step: int, go_to: Callable[[int], object]) -> None:
        self._review, self._box, self._step, self._go_to = review, box, step, go_to
        self._count = len(review.round.moves)
        self._left, self._width = box.left + _LABEL_WIDTH, box.width - _LABEL_WIDTH - 16
        shown = min(self._count, int(self._width // _NARROWEST))
        first = 1 + min(self._count - shown, max(0, step - 1 - shown // 2))
        self._steps = range(first, first + shown)
        self._pitch = min(_WIDEST, self._width / max(1, shown))

    def draw(self, canvas: Canvas, names: Mapping[Side, str]) -> None:
        box = self._box
        plate(canvas, self._control("timeline", box, 1, self._steps.start, self._pitch))
        for side, offset in ((Side.X, -17), (Side.O, 17)):
            canvas.text(side.value, box.left + 24, box.y + offset, theme.SMALL, SIDE_INK[side])
        canvas.block(Box(self._left + self._width / 2, box.y, self._width, 1.5), Ink.EDGE)
        for column, step in enumerate(self._steps):
            self._draw_move(canvas, self._left + (column + 0.5) * self._pitch, step)
        if len(self._steps) < self._count:
            box = Box(self._left + self._width / 2, box.bottom + 15, self._width, 22)
            self._draw_overview(canvas, box)
        self._draw_legend(canvas, box.bottom + 20, names)

    def _control(self, id_: str, box: Box, stride: int, first: int, pitch: float) -> Control:
        """Left and Right go by `stride`. A click goes to its move: they start with `first`."""

        def go_by(direction: int) -> None:
            self._go_to(self._step + direction * stride)

        def click(x: float) -> None:
            self._go_to(first + int((x - self._left) // pitch))

        return Control(id_, box, partial(go_by, 1), adjust=go_by, click=click)

    def _draw_move(self, canvas: Canvas, x: float, step: int) -> None:
        box, review, width = self._box, self._review, self._pitch - 6
        mover, leader = review.positions[step - 1].to_move, review.leaders[step]
        symbol = SYMBOLS.get(review.judgements[step - 1].grade)
        rows = {Side.X: box.y - 15, Side.O: box.y + 15}
        if step > review.dealt and leader:
            alpha = 0.2 if symbol and leader is mover else 0.6  # faint under a sign
            canvas.block(Box(x, rows[leader], width, 24), SIDE_INK[leader], alpha)
        elif step > review.dealt:
            canvas.block(Box(x, box.y, width, 5), Ink.QUIET)
        if symbol:
            draw_sign(canvas, symbol, x, rows[mover])
        if step == self._step:
            cursor = Frame(Ink.TEXT, stroke=2, radius=6, fill=None)
            canvas.frame(Box(x, box.y, self._pitch, box.height - 12), cursor)

    def _draw_legend(self, canvas: Canvas, y: float, names: Mapping[Side, str]) -> None:
        title, fonts = _("Who is winning:"), canvas.art.fonts
        widths = [_KEY_GAP + _KEY_WIDTH + fonts.width(name, theme.SMALL) for name in names.values()]
        first, *keys = self._box.packed([fonts.width(title, theme.SMALL), *widths])
        canvas.text(title, first.x, y, theme.SMALL, Ink.QUIET)
        for (side, name), key in zip(names.items(), keys, strict=True):
            left = key.left + _KEY_GAP
            canvas.block(Box(left + 13, y, 18, 14), SIDE_INK[side], alpha=0.6)
            canvas.text(name, left + _KEY_WIDTH, y, theme.SMALL, Ink.QUIET, align=LEFT)

    def _draw_overview(self, canvas: Canvas, bar: Box) -> None:
        stride = max(5, self._count // 25)
        if canvas.add(self._control("overview", bar, stride, 1, bar.width / self._count)):
            canvas.frame(bar._replace(width=bar.width + 12), _OVERVIEW_FOCUS)
        parts = min(self._count, _OVERVIEW_PARTS)
        width = bar.width / parts
        for part in range(parts):
            step = (part + 1) * self._count // parts
            leader = self._review.leaders[step] if step > self._review.dealt else None
            y = bar.y + (0 if leader is None else -4 if leader is Side.X else 4)
            ink = SIDE_INK[leader] if leader else Ink.EDGE
            canvas.block(
                Box(bar.left + (part + 0.5) * width, y, width + 1, 8 if leader else 2), ink
            )
        x = bar.left + bar.width * max(0, self._step - 0.5) / self._count
        canvas.block(Box(x, bar.y, 3, bar.height), Ink.TEXT)
