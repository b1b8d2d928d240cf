"""What a match tells its listeners. The state has already changed when they hear of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from msgspec import Struct

from game.engine import Round, Rules, Side
from game.match.names import DEFAULT_NAMES


class Reason(Enum):
    """Why a round ended."""

    LINE = "line"
    FULL = "full"
    RESIGNED = "resigned"
    LEFT = "left"
    TIME = "time"
    SLIPS = "slips"


class Event:
    """The base of everything that a listener can hear, online play's events included."""


Listener = Callable[[Event], None]


@dataclass(frozen=True)  # a Struct is quicker to define, but compares every field
class RoundStarted(Event):
    starter: Side
    rules: Rules
    dealt: int = 0  # how many of its moves will be played for the players
    names: tuple[str, str] = field(default=DEFAULT_NAMES, compare=False)  # the recorder adds them


class Lifted(Event, Struct, frozen=True):
    """Memory: the mover has picked their oldest mark."""

    side: Side
    cell: int


class Slipped(Event, Struct, frozen=True):
    """Memory: the mover has picked another of their marks."""

    side: Side
    cell: int


class Moved(Event, Struct, frozen=True):
    side: Side
    cell: int
    vacated: int | None


class Assisted(Event, Struct, frozen=True):
    """The round has had its first hint, labels or undo."""


class Undone(Event, Struct, frozen=True):
    round: Round


class RoundOver(Event, Struct, frozen=True):
    round: Round
    winner: Side | None
    reason: Reason
    dealt: int = 0


class Standing(NamedTuple):
    name: str
    wins: int


def places_by(keys: Sequence[int]) -> tuple[int, ...]:
    """The lowest key is first, and equal keys share a place: 1, 2, 2, 4."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


class MatchOver(Event, Struct, frozen=True):
    """From the recorder, which knows the names. The winner is first."""

    standings: tuple[Standing, ...]


class Restored(Event, Struct, frozen=True):
    """The whole state was replaced, and the player may not have seen how it came about."""


class TableChanged(Event, Struct, frozen=True):
    """Between two moves, the table has changed, perhaps to the end of its game."""
