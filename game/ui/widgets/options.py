"""The tiles for a match's options. Each is shown only where it applies."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.match import wording
from game.match.party import PartyFormat
from game.match.terms import USUAL_SLIP_LIMIT, Start, Terms
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.buttons import stepper_tile

_LENGTHS = (1, 2, 3, 5, 7, 10)
_CLOCKS = (0, 3, 5, 10, 15, 20, 30, 60)
_STARTS = {Start.EMPTY: "Empty", Start.DEALT: "Dealt"}
_FORMATS = {
    PartyFormat.STAYS_ON: "The loser goes to the back of the queue.",
    PartyFormat.KNOCKOUT: "Lose a match, and you are out.",
}
_ARROWS = 72  # the room that they take in a tile
_GAP = 12


class Option(NamedTuple):
    setting: str  # its name in `Settings`
    label: str
    values: dict[Any, str]
    current: object
    about: str = ""

    @property
    def id(self) -> str:
        return f"option {self.setting}"


def match_options(terms: Terms, party: PartyFormat | None = None) -> list[Option]:
    """A value that was set by hand, or on the command line, joins the usual ones."""
    shown = []
    if party:
        shown.append(Option("party", "Party", wording.PARTY_FORMATS, party, _FORMATS[party]))
    must_end = party is PartyFormat.KNOCKOUT
    first_to = terms.first_to or (1 if must_end else None)
    lengths = [None] * (not must_end) + sorted({*_LENGTHS, first_to or 1})
    values = {each: wording.match_length(each) for each in lengths}
    prize = "the party" if party is PartyFormat.STAYS_ON else "a match"
    shown.append(
        Option("first_to", "Match length", values, first_to, f"The wins that take {prize}.")
    )
    if terms.rules.marks_leave:
        about = "Dealt: four even moves are played for you, so no opening can be learned."
        shown.append(Option("start", "First moves", _STARTS, terms.start, about))
    if terms.rules.must_pick:
        limits = {n: str(n or "Off") for n in (None, USUAL_SLIP_LIMIT, 2, 1, terms.slip_limit)}
        about = "Picking the wrong mark this often loses the round."
        shown.append(Option("slip_limit", "Slip limit", limits, terms.slip_limit, about))
    return shown


def turn_clock(seconds: int) -> Option:
    clocks = {n: f"{n} s" if n else "Off" for n in sorted({*_CLOCKS, seconds})}
    return Option("turn_clock", "Turn clock", clocks, seconds, "Running out loses the round.")


def draw_options(
    canvas: Canvas, row: Box, shown: Sequence[Option], change: Callable[..., object]
) -> float:
    """In one row, or two in a tall window. Returns their bottom."""
    for line in [shown[:2], shown[2:]] if canvas.tall and len(shown) > 3 else [shown]:
        draw_row(canvas, row, line, change)
        row = row.below(_GAP)
    return row.top - _GAP


def draw_row(
    canvas: Canvas, row: Box, line: Sequence[Option], change: Callable[..., object]
) -> None:
    """`change` takes a new value by the name of its setting."""

    def pick(setting: str, value: object) -> None:
        change(**{setting: value})

    left = row.left
    for option, width in zip(line, _widths(canvas, row.width, line), strict=True):
        setting, label, values, current, _ = option
        box = Box(left + width / 2, row.y, width, row.height)
        stepper_tile(canvas, box, option.id, label, values, current, partial(pick, setting))
        left += width + _GAP


def _widths(canvas: Canvas, room: float, line: Sequence[Option]) -> list[float]:
    """Equal if every value then fits, or else by what each needs."""
    width, small = canvas.art.fonts.width, theme.LABEL._replace(size=theme.SMALL.size)
    room -= _GAP * (len(line) - 1)
    needs = [_ARROWS + max(width(text, small) for text in each.values.values()) for each in line]
    if max(needs) * len(line) <= room:
        return [room / len(line)] * len(line)
    return [need + (room - sum(needs)) / len(line) for need in needs]
