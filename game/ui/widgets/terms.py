"""The tiles for a match's options, each shown only under the rules to which it applies."""

from collections.abc import Callable
from typing import Any

from game.match import wording
from game.match.terms import USUAL_SLIP_LIMIT, Start, Terms
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.buttons import stepper_tile

Tile = Callable[[Canvas, Box], None]

_LENGTHS = (None, 1, 2, 3, 5, 7, 10)
_STARTS = {Start.EMPTY: "Empty", Start.DEALT: "Dealt"}


def option_tiles(terms: Terms, change: Callable[..., object]) -> list[Tile]:
    """`change` takes the new value by the name that it has in `Terms` and in `Settings`."""

    def tile(name: str, label: str, options: dict[Any, str]) -> Tile:
        def draw(canvas: Canvas, box: Box) -> None:
            current = getattr(terms, name)
            stepper_tile(canvas, box, name, label, options, current, lambda v: change(**{name: v}))

        return draw

    lengths = {each: wording.match_length(each) for each in (*_LENGTHS, terms.first_to)}
    tiles = [tile("first_to", "Match length", lengths)]
    if terms.rules.marks_leave:
        tiles.append(tile("start", "First moves", _STARTS))
    if terms.rules.must_pick:
        limits = (None, USUAL_SLIP_LIMIT, 2, 1, terms.slip_limit)
        tiles.append(tile("slip_limit", "Slip limit", {n: str(n or "Off") for n in limits}))
    return tiles
