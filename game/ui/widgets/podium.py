"""A party's podium: three steps, with everyone else in a line below."""

from collections.abc import Sequence

from game.match.events import Standing, places_by
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink, Type

# By place: the column, the height, the colour and the size of the numeral.
_STEPS = {1: (0, 148, Ink.O, 96), 2: (-1, 108, Ink.X, 64), 3: (1, 78, Ink.ALERT, 42)}
_STEP_WIDTH = 250
_MOST_ON_A_STEP = 3  # more who are level stay off the podium
_NAME_PITCH = 36
_TREAD = 8


def draw_podium(
    canvas: Canvas, floor: Box, standings: Sequence[Standing], places: Sequence[int]
) -> None:
    """With no `places`, the wins decide. They are shown only if they explain the places."""
    by_wins = places_by([-wins for _, wins in standings])
    places = places if len(places) == len(standings) else by_wins
    shows_wins = tuple(places) == by_wins
    width, rest = min(_STEP_WIDTH, floor.width / 3), list(zip(standings, places, strict=True))
    for place, (column, height, _, _) in _STEPS.items():
        level = [standing for standing, at in rest if at == place]
        if len(level) > _MOST_ON_A_STEP:
            level = []
        else:
            rest = [(standing, at) for standing, at in rest if at != place]
        step = Box(column * width, floor.y - height / 2, width, height)
        _draw_step(canvas, step, place, level, shows_wins)
    base = Frame(Ink.GRID, stroke=5, radius=0, fill=None, glow=14)
    canvas.frame(Box(0, floor.y + 2, min(floor.width, 3 * width + 100), 0), base)
    others = [f"{name} ({wins:,})" if shows_wins and wins else name for (name, wins), _ in rest]
    room = 110 if canvas.tall else 54
    below = Box(0, floor.y + 10 + room / 2, floor.width, room)
    canvas.paragraph(" · ".join(others), below, ink=Ink.QUIET)


def _draw_step(
    canvas: Canvas, step: Box, place: int, level: Sequence[Standing], shows_wins: bool
) -> None:
    _, _, colour, size = _STEPS[place]
    ink = colour if level else Ink.EDGE
    canvas.frame(step, Frame(Ink.GRID, stroke=2, radius=0, fill=Ink.PANEL_LIT))
    canvas.block(step, ink, 0.12)
    tread = Frame(ink, stroke=_TREAD, radius=0, fill=None, glow=14 if level else 0)
    canvas.frame(Box(step.x, step.top, step.width - _TREAD, 0), tread)
    if not level:
        return
    y = step.y - (10 if shows_wins else -2)
    canvas.text(str(place), step.x, y, Type(size, "Bold", glow=size / 8), ink)
    if shows_wins:
        wins = level[0].wins
        count = f"{wins:,} {'win' if wins == 1 else 'wins'}"
        canvas.text(count, step.x, step.bottom - 17, theme.SMALL)
    for row, (name, _) in enumerate(reversed(level)):
        y = step.top - 26 - row * _NAME_PITCH
        canvas.text(name, step.x, y, theme.MENU, room=step.width - 4)
