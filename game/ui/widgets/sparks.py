"""Sparks and fireworks. Each is a pure function of its age, so there is nothing to update."""

import math

from game.ui import theme
from game.ui.render.art import Picture
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink

_DIRECTIONS = 20
_LENGTHS = range(24, 1, -1)  # a spark shrinks away
_SPEEDS = (1.0, 0.62, 0.88, 0.5)
_ROCKETS = ((-0.3, -0.28), (0.32, -0.24), (-0.34, 0.2), (0.34, 0.22), (-0.16, -0.3), (0.18, -0.3))
_ROCKET_SECONDS = 0.95


def draw_sparks(
    canvas: Canvas, x: float, y: float, reach: float, ink: Ink, progress: float
) -> None:
    if not 0 <= progress < 1:
        return
    flown, fallen = 0.2 + 0.8 * theme.ease_out(progress), 0.2 * reach * progress**2
    for direction in range(_DIRECTIONS):
        speed = _SPEEDS[direction % len(_SPEEDS)]
        age = progress / (0.5 + speed / 2)  # the slow ones die first
        if age < 1:
            angle, distance = math.tau * direction / _DIRECTIONS, reach * speed * flown
            spark = _streak(canvas, direction, _LENGTHS[int(age * len(_LENGTHS))], ink)
            canvas.put(
                spark, x + distance * math.cos(angle), y + distance * math.sin(angle) + fallen
            )


def draw_fireworks(canvas: Canvas, ink: Ink, age: float) -> None:
    """One burst every 0.45 s: fewer than three flashes a second."""
    interval = (theme.CELEBRATION - _ROCKET_SECONDS) / (len(_ROCKETS) - 1)
    for index, (across, down) in enumerate(_ROCKETS):
        progress = (age - index * interval) / _ROCKET_SECONDS
        draw_sparks(canvas, across * canvas.width, down * canvas.height, 170, ink, progress)


def draw_every_spark(canvas: Canvas, ink: Ink) -> None:
    for length in _LENGTHS:
        for direction in range(_DIRECTIONS // 2):  # the other half look the same
            _streak(canvas, direction, length, ink)


def _streak(canvas: Canvas, direction: int, length: int, ink: Ink) -> Picture:
    degrees = 360 * direction // _DIRECTIONS % 180
    return canvas.art.tube(length, degrees, Frame(ink, 2 + length / 10, 0, None, glow=3.5))
