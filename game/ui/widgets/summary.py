"""A match on one screen: who won, the score or a party's podium, and a line or two about it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from game.engine import Side
from game.match.events import Standing
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import SIDE_INK, Frame, Ink, Type

_TITLE = Type(76, "Bold", glow=14)
_PARTY_TITLE = Type(58, "Bold", glow=12)
_SCORE = Type(72, "Bold", glow=10)
_STEPS = ((0, 124, Ink.O), (-1, 92, Ink.X), (1, 68, Ink.ALERT))  # column, height and colour
_STEP_WIDTH = 250
_ORDINALS = ("1st", "2nd", "3rd")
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


def draw_summary(canvas: Canvas, summary: Summary) -> None:
    """Leaves the lower part of the screen to the rounds and the buttons."""
    width, rise = min(canvas.width - 60, 1100), 130 if canvas.tall else 0
    ink = Ink.O if summary.podium else SIDE_INK[summary.winner] if summary.winner else Ink.TEXT
    trophy_y = (-226 if summary.podium else -272) - rise
    if summary.winner and not canvas.art.high_contrast:
        canvas.put(canvas.art.rays(trophy_y, ink), 0, 0)
    if summary.winner:
        canvas.icon("cup", 0, trophy_y, 84 if summary.podium else 120, ink, glow=16)
    if summary.podium:
        canvas.text(summary.headline.upper(), 0, -306 - rise, _PARTY_TITLE, ink, room=width)
        _draw_podium(canvas, Box(0, -8 - rise, width, 0), summary)
        return
    canvas.text(summary.headline.upper(), 0, -160 - rise, _TITLE, ink, room=width)
    _draw_score(canvas, Box(0, -78 - rise, width, 0), summary)
    line = Box(0, -102, width, 62) if canvas.tall else Box(0, -14, width, 30)
    canvas.paragraph(summary.remark, line)
    canvas.paragraph(summary.news, line.below(6), ink=Ink.GOOD)


def draw_confetti(canvas: Canvas, summary: Summary, age: float) -> None:
    """Marks that fly out of the trophy, and come to rest clear of the text already drawn."""
    random, flown = Random(3), theme.ease_out(age / _CONFETTI_SECONDS)
    taken = [label.box for label in canvas.labels] + [Box(0, -200, 200, 600)]
    if summary.podium:
        taken.append(Box(0, -30, 3 * _STEP_WIDTH, 200))
    sides = [*Side, *[summary.winner] * 3] if summary.winner and not summary.podium else [*Side]
    top = 40 - canvas.height / 2
    for _ in range(_CONFETTI):
        side, size = random.choice(sides), random.choice((18, 26, 36))
        x = random.uniform(-1, 1) * (canvas.width / 2 - 40)
        y, alpha = random.uniform(top, -170 if canvas.tall else -60), random.uniform(0.4, 1)
        if all(
            abs(x - box.x) > box.width / 2 + size or abs(y - box.y) > box.height / 2 + size
            for box in taken
        ):
            taken.append(Box(x, y, size, size))
            y = top + 60 + (y - top - 60) * flown
            canvas.put(canvas.art.mark(side, size), x * flown, y, alpha * min(1, 3 * flown))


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


def _draw_podium(canvas: Canvas, floor: Box, summary: Summary) -> None:
    width = min(_STEP_WIDTH, floor.width / 3)
    standings, places = summary.podium, [1, 2, 3]
    is_level = len(standings) > 2 and standings[1].wins == standings[2].wins
    if is_level and standings[1].name not in summary.names:  # a beaten finalist is second alone
        places[2] = 2
    for (name, wins), place, (column, _, _) in zip(standings, places, _STEPS, strict=False):
        _, height, ink = _STEPS[place - 1]
        step = Box(column * width, floor.y - height / 2, width - 10, height)
        canvas.frame(step, Frame(ink, stroke=3, radius=8, glow=9 if place == 1 else 0))
        canvas.text(_ORDINALS[place - 1], step.x - 52, step.y, theme.HEADLINE, ink)
        count = f"{wins:,} {'win' if wins == 1 else 'wins'}"
        canvas.text(count, step.x + 2, step.y, align=LEFT, room=width / 2 - 14)
        canvas.paragraph(name, Box(step.x, step.top - 28, step.width, 54), theme.MENU)
    rest = [f"{name} ({wins:,})" for name, wins in standings[len(_STEPS) :]]
    height = 110 if canvas.tall else 54
    below = Box(0, floor.y + 8 + height / 2, floor.width, height)
    canvas.paragraph(" · ".join(rest), below, ink=Ink.QUIET)
