"""The things on a screen that can be chosen, and how the focus travels between them."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.ui.geometry import Box
from game.ui.input.intents import Action


class Kind(Enum):
    CELL = auto()  # arrows stay off the strip from here, so that a slip of the thumb can't undo
    BUTTON = auto()
    BOARD_BUTTON = auto()  # beside a board: a passing mouse must not change what Enter does
    PROMPT = auto()  # in the strip along the bottom

    @property
    def follows_pointer(self) -> bool:
        return self in (Kind.CELL, Kind.BUTTON)


class Control(NamedTuple):
    id: str
    box: Box
    press: Callable[[], object]
    kind: Kind = Kind.BUTTON
    adjust: Callable[[int], object] | None = None  # takes Left and Right, as -1 and 1
    click: Callable[[float], object] | None = None  # takes a click's x, in place of `press`


class Choice(NamedTuple):
    """A button that has yet to be given a place."""

    id: str
    label: str
    press: Callable[[], object]
    is_done: bool = False  # it has been pressed, and shows it


class Prompt(NamedTuple):
    """Something that can be done now: a shortcut, and an entry in the strip if it has a label."""

    action: Action
    label: str
    press: Callable[[], object]


def neighbour(controls: Sequence[Control], start: Control, dx: int, dy: int) -> Control:
    """The nearest control in a direction, or `start` if there is none."""
    here = start.box
    best, best_cost = start, (float("inf"), 0.0)
    for control in controls:
        there = control.box
        if start.kind is Kind.CELL and control.kind is Kind.PROMPT:
            continue
        gap_x = abs(there.x - here.x) - (there.width + here.width) / 2
        gap_y = abs(there.y - here.y) - (there.height + here.height) / 2
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        is_forward = (there.x - here.x) * dx + (there.y - here.y) * dy > 0 and ahead > -1
        if not is_forward or (dx and aside > -1):  # sideways never changes the row
            continue
        cost = round(ahead + max(0, aside) / 2), abs(there.x - here.x) + abs(there.y - here.y)
        if cost < best_cost:
            best, best_cost = control, cost
    return best


def next_in_order(controls: Sequence[Control], start: Control, cell: str, step: int) -> Control:
    """What Tab goes to. The whole board is one stop, at the cell named."""
    cells = [control for control in controls if control.kind is Kind.CELL]
    board = [control for control in cells if control.id == cell] or cells[:1]
    stops = board + [control for control in controls if control.kind is not Kind.CELL]
    index = 0 if start.kind is Kind.CELL else stops.index(start)
    return stops[(index + step) % len(stops)]
