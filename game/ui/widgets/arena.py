"""Where things go on a screen with a board in its middle."""

from typing import NamedTuple

from game.ui.geometry import Box
from game.ui.render.canvas import Canvas


class Arena(NamedTuple):
    board: Box
    headline: Box
    note: Box
    cards: tuple[Box, Box]
    captions: tuple[Box, Box]
    buttons: Box


def arena(canvas: Canvas) -> Arena:
    if canvas.tall:
        return Arena(
            board=Box(0, 0, 570, 570),
            headline=Box(0, -556, 680, 42),
            note=Box(0, 332, 680, 62),
            cards=(Box(-174, -376, 332, 140), Box(174, -376, 332, 140)),
            captions=(Box(-174, -510, 332, 20), Box(174, -510, 332, 20)),
            buttons=Box(0, 420, 680, 64),
        )
    margin = min(canvas.width, 1400) / 2 - 240  # beside the board
    width, x = min(240, margin - 44), 240 + margin / 2 + 4
    return Arena(
        board=Box(0, 0, 480, 480),
        headline=Box(0, -320, canvas.width - 60, 42),
        note=Box(0, -272, canvas.width - 60, 30),
        cards=(Box(-x, 0, width, 330), Box(x, 0, width, 330)),
        captions=(Box(-x, -204, margin - 24, 20), Box(x, -204, margin - 24, 20)),
        buttons=Box(0, 272, 840, 48),
    )
