"""A turn's clock as a ring of lights round the board, so that the eyes can stay on the board."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import HURRY, Frame, Ink

_A_SIDE = 14
_LIGHTS = 4 * _A_SIDE
_CLEARANCE = 9  # from the board
_WAITING = 0.3  # the ring's brightness while no clock runs


def draw_clock_ring(
    canvas: Canvas, board: Box, ink: Ink, seconds: float, left: Callable[[], float], still: bool
) -> None:
    """The lights go out clockwise from the top. `left` gives 0 while the clock is not running.

    Each light fades by itself, so the scene need not be described at every step.
    """

    def brightness(light: int, since_update: float = 0) -> float:
        shown = math.ceil(left()) if still else left() - since_update
        return min(1.0, max(0.0, shown / seconds * _LIGHTS - light))

    frame = Frame(ink, stroke=4, radius=0, fill=None, glow=5)
    if 0 < left() <= HURRY:
        frame = frame._replace(ink=Ink.ALERT, stroke=9)
    length = round(0.56 * board.width / _A_SIDE)
    for light, (x, y, degrees) in enumerate(_places(board)):
        picture = canvas.art.tube(length, degrees, frame)
        if not left():
            canvas.put(picture, x, y, _WAITING)
        else:
            canvas.put(picture, x, y, brightness(light) if still else partial(brightness, light))


def _places(board: Box) -> Iterator[tuple[float, float, int]]:
    """Anticlockwise from the middle of the top, each with its tube's angle."""
    reach = board.width / 2 + _CLEARANCE
    for light in range(_LIGHTS):
        side, step = divmod((light + _A_SIDE // 2) % _LIGHTS, _A_SIDE)
        along = reach * (1 - (2 * step + 1) / _A_SIDE)
        x, y = ((along, -reach), (-reach, -along), (-along, reach), (reach, along))[side]
        yield board.x + x, board.y + y, 90 * (side % 2)
