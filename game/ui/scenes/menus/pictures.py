"""Settings drawn as what they do: a picture for each switch of the look, a meter for a volume."""

from collections.abc import Callable

from game.engine import Round, Side
from game.i18n import _
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.buttons import draw_switch, plate
from game.ui.widgets.miniature import draw_miniature
from game.ui.widgets.sparks import draw_sparks

Picture = Callable[[Canvas, Box, bool], None]  # takes whether the setting is on

_SCREEN = Frame(Ink.QUIET, stroke=2, radius=6, fill=Ink.CORNER)
_STEP = 10  # of a volume


def picture_switch(canvas: Canvas, box: Box, flip: Choice, on: bool, picture: Picture) -> None:
    ink = plate(canvas, Control(flip.id, box, flip.press))
    picture(canvas, Box(box.x, box.top + 56, 136, 84), on)
    canvas.text(flip.label, box.x, box.bottom - 56, ink=ink, room=box.width - 16)
    draw_switch(canvas, box.x, box.bottom - 24, on)


def fullscreen(canvas: Canvas, box: Box, on: bool) -> None:
    canvas.frame(box, _SCREEN)
    window = box if on else box._replace(width=78, height=54)
    canvas.frame(window, Frame(Ink.X, stroke=2, radius=6, fill=Ink.CENTRE))
    side = window.height - 14
    draw_miniature(canvas, Box(box.x, box.y, side, side), Round.of(moves=(5, 1, 3)).position)


def contrast(canvas: Canvas, box: Box, on: bool) -> None:
    """The usual look beside the plain one."""
    soft, plain = box.columns(2, 6)
    canvas.frame(soft, Frame(Ink.GRID, radius=6, fill=Ink.CENTRE, glow=6))
    canvas.put(canvas.art.text("A", theme.HEADLINE, Ink.GRID), soft.x, soft.y)
    canvas.frame(plain, Frame(Ink.TEXT, stroke=3, radius=6, fill=Ink.CORNER))
    canvas.put(canvas.art.text("A", theme.HEADLINE._replace(glow=0), Ink.TEXT), plain.x, plain.y)


def motion(canvas: Canvas, box: Box, on: bool) -> None:
    canvas.put(canvas.art.mark(Side.X, 40), box.x, box.y)
    if not on:
        draw_sparks(canvas, box.x, box.y - 4, 48, Ink.X, progress=0.55)


def volume_row(
    canvas: Canvas, box: Box, id_: str, label: str, volume: int, pick: Callable[[int], object]
) -> None:
    """Left and Right stop at the ends, a click sets the level, and choosing it goes round."""
    meter = Box(box.x + 24, box.y, box.width - 290, box.height - 16)
    bars = meter.columns(100 // _STEP, 8)

    def adjust(step: int) -> None:
        reached = volume // _STEP if step > 0 else -(-volume // _STEP)
        pick(min(100, max(0, (reached + step) * _STEP)))

    def click(x: float) -> None:
        pick(_STEP * sum(x >= bar.left for bar in bars))

    def cycle() -> None:
        pick(0 if volume == 100 else volume // _STEP * _STEP + _STEP)

    ink = plate(canvas, Control(id_, box, cycle, adjust=adjust, click=click))
    canvas.text(label, box.left + 22, box.y, ink=ink, align=LEFT)
    for index, bar in enumerate(bars):
        height = round(meter.height * (index + 3) / (len(bars) + 2))
        bar = bar._replace(y=meter.bottom - height / 2, height=height)
        canvas.block(bar, Ink.X if volume > index * _STEP else Ink.EDGE)
    loudness = _("{percent}%", percent=volume) if volume else _("Off")
    canvas.text(loudness, box.right - 22, box.y, ink=Ink.X, align=RIGHT)
