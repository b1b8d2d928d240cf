"""A small bar chart of shares over time."""

from collections.abc import Sequence

from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Ink

_WIDEST_BAR = 40


def draw_chart(
    canvas: Canvas, box: Box, title: str, share: float | None, trend: Sequence[float], ink: Ink
) -> None:
    canvas.frame(box)
    canvas.text(title, box.left + 22, box.top + 28, theme.LABEL, align=LEFT)
    if share is None:
        canvas.text("Nothing to show yet.", box.x, box.y + 16, ink=Ink.QUIET)
        return
    canvas.text(f"{share:.0%}", box.right - 22, box.top + 28, theme.LABEL, ink, align=RIGHT)
    plot = Box(box.x + 32, box.y + 10, box.width - 108, box.height - 96)
    for label, y in (("100%", plot.top), ("0", plot.bottom)):
        canvas.text(label, plot.left - 10, y, theme.SMALL, Ink.QUIET, align=RIGHT)
        canvas.block(Box(plot.x, y, plot.width, 1), Ink.EDGE)
    pitch = min(_WIDEST_BAR, plot.width / max(1, len(trend)))
    for index, value in enumerate(trend):
        height = max(2, round(value * plot.height))
        x = plot.left + (index + 0.5) * pitch
        canvas.block(Box(x, plot.bottom - height / 2, pitch * 0.72, height), ink)
    canvas.text(
        "Oldest rounds to newest", plot.left, box.bottom - 19, theme.SMALL, Ink.QUIET, align=LEFT
    )
