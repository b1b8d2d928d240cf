"""A party's podium: up to three steps, with everyone else in a line below."""

from collections.abc import Sequence
from itertools import pairwise

from game.i18n import ngettext, ordinal
from game.match.faces import Mood
from game.match.modes.view import Placing
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.people import draw_face, face_ink, fits

# By place: the column, the step's height, the face's size and its mood.
_STEPS = {1: (0, 148, 132, Mood.GLEEFUL), 2: (-1, 122, 104, Mood.CALM), 3: (1, 102, 92, Mood.CALM)}
_STEP_WIDTH = 270
_MOST_ON_A_STEP = 3  # if more share a place, they are listed below the podium


def draw_podium(canvas: Canvas, floor: Box, standings: Sequence[Placing]) -> None:
    width, rest = min(_STEP_WIDTH, floor.width / 3), list(standings)
    # In a knockout the winner may have fewer wins than the runner-up, so they would mislead.
    shows_wins = all(
        (a.place < b.place) == (a.wins > b.wins) or (a.place == 1 and a.wins == b.wins)
        for a, b in pairwise(each for each in standings if each.place)
    )
    for place, (column, height, _, _) in _STEPS.items():
        level = [each for each in standings if each.place == place]
        if 0 < len(level) <= _MOST_ON_A_STEP:
            rest = [each for each in rest if each.place != place]
            step = Box(column * width, floor.y - height / 2, width - 6, height)
            _draw_step(canvas, step, level, shows_wins)
    _draw_rest(canvas, floor._replace(y=floor.y + 10), rest)


def _draw_step(canvas: Canvas, step: Box, level: Sequence[Placing], shows_wins: bool) -> None:
    first = level[0]
    _, _, size, mood = _STEPS[first.place]
    ink = face_ink(first.player.face) if len(level) == 1 else Ink.GRID
    canvas.frame(step, Frame(ink, stroke=2.5, radius=6, glow=8))
    canvas.block(step, ink, 0.12)
    place = ordinal(first.place)
    if shows_wins:
        place += " · " + ngettext("{count:,} win", "{count:,} wins", first.wins)
    canvas.text(place, step.x, step.top + 20, theme.BODY, room=step.width - 8)
    pitch, size = (step.height - 36) / len(level), min(size, round(step.width / len(level)))
    style = theme.NAME._replace(size=min(44, int(0.94 * pitch)))
    for row, (each, spot) in enumerate(zip(level, step.columns(len(level), 0), strict=True)):
        player, y = each.player, step.top + 32 + (row + 0.5) * pitch
        draw_face(canvas, player, spot.x, step.top - size / 2 - 6, size, mood)
        canvas.text(player.label, step.x, y, style, face_ink(player.face), room=step.width + 4)


def _draw_rest(canvas: Canvas, floor: Box, rest: Sequence[Placing]) -> None:
    """One who never played has no place. Where a name has no room, the face stands for it."""
    across = 2 if canvas.tall else 4
    size, style = (48, theme.LABEL) if len(rest) <= across else (28, theme.SMALL)
    boxes = floor._replace(y=floor.y + size / 2, height=size).grid(len(rest), across, 0)
    for (player, _, place), box in zip(rest, boxes, strict=True):
        y, room = box.y, box.width - size - 16
        words = f"{ordinal(place)} · {player.label}" if place else player.label
        if place and not fits(canvas, words, style, room):
            words = ordinal(place)
        width = min(room, canvas.art.fonts.width(words, style)) + size + 6
        left = box.x - width / 2
        draw_face(canvas, player, left + size / 2, y, size, alpha=1 if place else 0.5)
        ink = face_ink(player.face) if place else Ink.QUIET
        canvas.text(words, left + size + 6, y, style, ink, align=LEFT, room=room)
