"""A match's rounds as small boards, each a button. A long match has pages, and opens at its end."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

from game.i18n import NN_, NP_, translated
from game.match.events import Reason, RoundOver
from game.storage.records import StoredRound
from game.ui import theme
from game.ui.controls import Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.miniature import draw_miniature

_TILE = Box(0, 162, 140, 152)
_GAP = 12
_ARROW = 40
_MARGIN = 8  # beside a caption
_ENDINGS = {
    # Translators: these stand under a small board, in 11 letters at most. "Left" is "went away".
    Reason.FULL: NP_("how a round ended", "Tie"),
    Reason.RESIGNED: NP_("how a round ended", "Gave up"),
    Reason.LEFT: NP_("how a round ended", "Left"),
    Reason.TIME: NP_("how a round ended", "Out of time"),
    Reason.SLIPS: NP_("how a round ended", "Slips"),
}


class RoundTiles:
    def __init__(
        self,
        rounds: Sequence[RoundOver | StoredRound],
        review: Callable[[int, RoundOver], object],
        winners: Sequence[str] = (),
    ) -> None:
        """`review` is given the round with its index. A party names each round's winner."""
        self._count = len(rounds)
        self._describe = cache(lambda index: _describe(rounds[index]))  # it replays the round
        self._winners = winners
        self._review = review
        self._end = self._count  # of the page

    def draw(self, canvas: Canvas) -> None:
        names = [
            canvas.art.fonts.width(translated(name), theme.SMALL) + 2 * _MARGIN
            for name in set(self._winners)
        ]
        width = max([_TILE.width, *map(math.ceil, names)])
        pitch = width + _GAP
        room = min(canvas.width - (20 if canvas.tall else 60), 1200) - 2 * _ARROW
        columns = int(room / pitch)
        fits = columns * (2 if canvas.tall else 1)
        end = min(self._count, max(self._end, fits))
        shown = range(max(0, end - fits), end)
        middle, rows = 214 if canvas.tall else _TILE.y, math.ceil(len(shown) / columns)
        top = middle - (rows - 1) / 2 * (_TILE.height + _GAP)
        row = _TILE._replace(y=top, width=columns * pitch - _GAP)
        for index, box in zip(shown, row.grid(len(shown), columns, _GAP), strict=True):
            self._draw_tile(canvas, box, index)
        for name, step, has_more in (("left", -1, shown.start), ("right", 1, end < self._count)):
            if self._count > fits:
                box = Box(step * (row.right + _ARROW / 2 + 4), middle, _ARROW - 6, _TILE.height)
                turn = partial(self._turn_to, end + step * fits)
                ink = plate(canvas, Control(f"rounds {name}", box, turn, Kind.BOARD_BUTTON))
                canvas.icon(name, box.x, box.y, 18, ink if has_more else Ink.EDGE)

    def _turn_to(self, end: int) -> None:
        self._end = end

    def _draw_tile(self, canvas: Canvas, box: Box, index: int) -> None:
        result, caption = self._describe(index)
        caption = translated((self._winners[index] if self._winners else "") or caption)
        review = partial(self._review, index, result)
        plate(canvas, Control(f"round {index + 1}", box, review, Kind.BOARD_BUTTON))
        draw_miniature(canvas, Box(box.x, box.top + 64, 108, 108), result.round.position)
        ink = SIDE_INK[result.winner] if result.winner else Ink.QUIET
        canvas.text(caption, box.x, box.bottom - 19, theme.SMALL, ink, room=box.width - _MARGIN)


def _describe(played: RoundOver | StoredRound) -> tuple[RoundOver, str]:
    """The round and its caption."""
    result = played.outcome if isinstance(played, StoredRound) else played
    moves = NN_("{count:,} move", "{count:,} moves", len(result.round.moves))
    return result, _ENDINGS.get(result.reason, moves)
