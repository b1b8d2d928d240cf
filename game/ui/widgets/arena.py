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
    backers: tuple[Box, Box]
    points: list[Box]  # for the parts of an arcade stage's score


def arena(canvas: Canvas, is_party: bool = False) -> Arena:
    """A party's board is smaller, to leave room for those who wait."""
    if canvas.tall:
        return Arena(
            board=Box(0, 0, *[480 if is_party else 570] * 2),
            headline=Box(0, -556, 680, 42),
            note=Box(0, 280 if is_party else 332, 680, 62),
            cards=(Box(-174, -376, 332, 140), Box(174, -376, 332, 140)),
            captions=(Box(-174, -510, 332, 20), Box(174, -510, 332, 20)),
            buttons=Box(0, 420, 680, 64),
            backers=(Box(-174, -272, 332, 44), Box(174, -272, 332, 44)),
            points=[Box(x, y, 332, 20) for y in (472, 498, 524) for x in (-174, 174)],
        )
    board, y = (400, -56) if is_party else (480, 0)
    margin = min(canvas.width, 1400) / 2 - board / 2  # beside the board
    width, x = min(240, margin - 44), board / 2 + margin / 2 + 4
    caption_y = y - (196 if is_party else 204)
    return Arena(
        board=Box(0, 0, board, board),
        headline=Box(0, -320, canvas.width - 60, 42),
        note=Box(0, -276 if is_party else -272, canvas.width - 60, 30),
        cards=(Box(-x, y, width, 330), Box(x, y, width, 330)),
        captions=(Box(-x, caption_y, margin - 24, 20), Box(x, caption_y, margin - 24, 20)),
        buttons=Box(0, 272, min(canvas.width - 60, 1100), 48),
        backers=(Box(-x, y + 196, width, 44), Box(x, y + 196, width, 44)),
        points=[Box(-x, 184 + 24 * row, margin - 24, 20) for row in range(5)],
    )
