"""The badge on the card of a player who is one round from winning the match."""

from collections.abc import Iterable

from game.engine import Side
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.arena import arena


def draw_match_point(canvas: Canvas, sides: Iterable[Side]) -> None:
    for side in sides:
        card = arena(canvas).cards[side is Side.O]
        box = Box(card.x, card.bottom if canvas.tall else card.top + 4, 168, 30)
        canvas.frame(box, Frame(Ink.ALERT, stroke=2.5, radius=15, glow=8))
        canvas.text("MATCH POINT", box.x, box.y, theme.SMALL._replace(weight="Bold"), Ink.ALERT)
