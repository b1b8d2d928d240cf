"""What a command can ask of whoever shows the mode. Only the router knows which screen answers."""

from msgspec import Struct

from game.ai.opponent import Level
from game.engine import Side
from game.match.events import RoundOver
from game.match.modes.mode import Mode, Request


class Play(Request, Struct, frozen=True):
    mode: Mode


class ReviewRound(Request, Struct, frozen=True):
    result: RoundOver
    player: Side | None
    level: Level | None = None
    names: tuple[str, str] | None = None  # X's and O's, as shown
    ply: int | None = None  # open after this many moves


class CopyText(Request, Struct, frozen=True):
    text: str
    confirmation: str  # such as "The round is copied."


class ShowPlayers(Request, Struct, frozen=True):
    """Who is at a table, to add, rename, skip or remove them."""

    mode: Mode


class ChangeTerms(Request, Struct, frozen=True):
    """All the options of a table's lobby."""

    mode: Mode


class Resume(Request):
    """Back to the party, from whatever covers it."""


class Leave(Request):
    """Back to the screen from which the mode was started."""
