"""Figures and small charts. Time runs from left to right."""

from collections.abc import Mapping, Sequence

from game.ai.opponent import LEVEL_RATINGS
from game.ai.rating import Ratings
from game.i18n import _
from game.match import wording
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Ink

_WIDEST_BAR = 40
_RATING_POINTS = 40
_RATING_MARGIN = 100  # above the highest rating on a chart, and below the lowest
_LABEL_HEIGHT = 20


def draw_figures(canvas: Canvas, row: Box, figures: Mapping[str, str]) -> None:
    for (label, figure), box in zip(figures.items(), row.columns(len(figures), 12), strict=True):
        canvas.frame(box)
        canvas.text(figure, box.x, box.y - 12, theme.HEADLINE, Ink.X, room=box.width - 24)
        canvas.text(label, box.x, box.y + 24, theme.SMALL, Ink.QUIET)


def draw_shares(
    canvas: Canvas, box: Box, title: str, share: float | None, trend: Sequence[float], ink: Ink
) -> None:
    if share is None:
        _draw_empty(canvas, box, title, _("Nothing to show yet."))
        return
    plot = _draw_axes(canvas, box, title, _percent(share), ink, {_percent(1): 1, "0": 0})
    pitch = min(_WIDEST_BAR, plot.width / max(1, len(trend)))
    for index, value in enumerate(trend):
        height = max(2, round(value * plot.height))
        x = plot.left + (index + 0.5) * pitch
        canvas.block(Box(x, plot.bottom - height / 2, pitch * 0.72, height), ink)


def draw_ratings(canvas: Canvas, box: Box, title: str, ratings: Ratings) -> None:
    """A stepped line, against the ratings of the fixed levels that it comes near."""
    if not ratings.rounds:
        _draw_empty(canvas, box, title, _("Play the Adaptive level to get a rating."))
        return
    last = len(ratings.past) - 1
    steps = min(last, _RATING_POINTS)
    points = [ratings.past[last * step // steps] for step in range(steps + 1)]
    low, high = min(points) - _RATING_MARGIN, max(points) + _RATING_MARGIN
    guides = {
        wording.level_name(level): (rating - low) / (high - low)
        for level, rating in LEVEL_RATINGS.items()
        if low <= rating <= high
    }
    plot = _draw_axes(canvas, box, title, str(ratings.now), Ink.GOOD, guides)
    pitch = plot.width / len(points)
    heights = [round(plot.bottom - plot.height * (each - low) / (high - low)) for each in points]
    for index, (before, y) in enumerate(zip([heights[0], *heights], heights, strict=False)):
        left = plot.left + index * pitch
        canvas.block(Box(left, (before + y) / 2, 3, abs(y - before) + 3), Ink.GOOD)
        canvas.block(Box(left + pitch / 2, y, pitch + 1, 3), Ink.GOOD)
    canvas.icon("dot", plot.right, heights[-1], 12, Ink.GOOD, glow=6)


def _percent(share: float) -> str:
    return _("{percent}%", percent=round(100 * share))


def _draw_empty(canvas: Canvas, box: Box, title: str, text: str) -> None:
    canvas.frame(box)
    canvas.text(title, box.left + 22, box.top + 28, theme.LABEL, align=LEFT)
    canvas.text(text, box.x, box.y + 16, ink=Ink.QUIET, room=box.width - 24)


def _draw_axes(
    canvas: Canvas, box: Box, title: str, figure: str, ink: Ink, guides: Mapping[str, float]
) -> Box:
    """Returns the plot. Guides have heights from 0 to 1. One too near the last is left out."""
    _draw_empty(canvas, box, title, "")
    canvas.text(figure, box.right - 22, box.top + 28, theme.LABEL, ink, align=RIGHT)
    plot, last = Box(box.x + 36, box.y + 20, box.width - 120, box.height - 84), box.top
    for label, height in guides.items():
        y = plot.bottom - height * plot.height
        if abs(y - last) >= _LABEL_HEIGHT:
            canvas.text(label, plot.left - 10, y, theme.SMALL, Ink.QUIET, align=RIGHT)
            canvas.block(Box(plot.x, y, plot.width, 1), Ink.EDGE)
            last = y
    return plot
