"""A match on one screen: who won, the score or a party's podium, and a line or two about it."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.engine import Side
from game.match.events import Standing
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import SIDE_INK, Ink, Type
from game.ui.widgets.podium import draw_podium

_TITLE = Type(76, "Bold", glow=14)
_PARTY_TITLE = Type(58, "Bold", glow=12)
_SCORE = Type(72, "Bold", glow=10)
_CONFETTI = 60
_CONFETTI_SECONDS = 1.8


class Summary(NamedTuple):
    headline: str
    winner: Side | None  # None for a match that had no end
    names: tuple[str, str]
    score: tuple[int, int]
    podium: Sequence[Standing] = ()  # a party's, in place of the names and the score
    remark: str = ""
    news: str = ""  # what asks for attention, such as an opponent's offer
    places: Sequence[int] = ()  # on the podium


def draw_trophy(canvas: Canvas, summary: Summary) -> None:
    """Its rays are baked into the backdrop: blending a whole window would slow each frame."""
    y = (-218 if summary.podium else -272) - _rise(canvas, summary)
    if not canvas.art.high_contrast:
        canvas.backdrop = canvas.art.rays(y, _ink(summary)).image
    canvas.icon("cup", 0, y, 92 if summary.podium else 120, _ink(summary), glow=16)


def draw_summary(canvas: Canvas, summary: Summary) -> None:
    """Leaves the lower part of the screen to the rounds and the buttons."""
    width, rise, ink = min(canvas.width - 60, 1100), _rise(canvas, summary), _ink(summary)
    if summary.winner:
        draw_trophy(canvas, summary)
    if summary.podium:
        canvas.text(summary.headline.upper(), 0, -306 - rise, _PARTY_TITLE, ink, room=width)
        draw_podium(canvas, Box(0, 22 - rise, width, 0), summary.podium, summary.places)
        return
    canvas.text(summary.headline.upper(), 0, -160 - rise, _TITLE, ink, room=width)
    _draw_score(canvas, Box(0, -78 - rise, width, 0), summary)
    line = Box(0, -102, width, 62) if canvas.tall else Box(0, 6, width, 30)
    canvas.paragraph(summary.remark, line)
    canvas.paragraph(summary.news, line.below(6), ink=Ink.O)


def draw_confetti(canvas: Canvas, summary: Summary, age: float) -> None:
    """Marks that fly out of the trophy, and come to rest clear of the text already drawn."""
    flown = theme.ease_out(age / _CONFETTI_SECONDS)
    taken = [label.box for label in canvas.labels] + [Box(0, -200, 200, 600)]
    if summary.podium:
        taken.append(Box(0, -100 if canvas.tall else -20, 780, 340))
    sides = (*Side, *[summary.winner] * 3) if summary.winner and not summary.podium else (*Side,)
    top, bottom = 40 - canvas.height / 2, -170 if canvas.tall else -60
    sky = Box(0, (top + bottom) / 2, canvas.width - 80, bottom - top)
    for side, place, alpha in _scatter(sky, sides, tuple(taken)):
        x, y = place.x * flown, top + 60 + (place.y - top - 60) * flown
        canvas.put(canvas.art.mark(side, place.width), x, y, alpha * min(1, 3 * flown))


@lru_cache(maxsize=1)
def _scatter(
    sky: Box, sides: tuple[Side, ...], taken: tuple[Box, ...]
) -> list[tuple[Side, Box, float]]:
    """Each mark of the confetti, where it comes to rest, and its opacity."""
    random, marks = Random(3), []
    for _ in range(_CONFETTI):
        side, size = random.choice(sides), random.choice((18, 26, 36))
        x, y = random.uniform(sky.left, sky.right), random.uniform(sky.top, sky.bottom)
        alpha = random.uniform(0.4, 1)
        if not any(map(Box(x, y, 2 * size, 2 * size).overlaps, taken)):
            taken += (Box(x, y, size, size),)
            marks.append((side, taken[-1], alpha))
    return marks


def _rise(canvas: Canvas, summary: Summary) -> int:
    return 130 if canvas.tall else 0 if summary.podium else -16


def _ink(summary: Summary) -> Ink:
    return Ink.O if summary.podium else SIDE_INK[summary.winner] if summary.winner else Ink.TEXT


def _draw_score(canvas: Canvas, row: Box, summary: Summary) -> None:
    canvas.block(Box(0, row.y, 26, 5), Ink.QUIET)
    for side, name, score in zip(Side, summary.names, summary.score, strict=True):
        outward, ink = (RIGHT if side is Side.X else LEFT), SIDE_INK[side]
        digits = canvas.text(
            f"{score:,}", outward * 34, row.y, _SCORE, ink, align=outward, room=200
        )
        start = 34 + digits.width + 26
        room = row.width / 2 - start
        if canvas.art.fonts.width(name, theme.SMALL) > room:
            canvas.paragraph(name, Box(outward * (start + room / 2), row.y, room, 54), ink=ink)
        else:
            canvas.text(name, outward * start, row.y, theme.MENU, ink, align=outward, room=room)
