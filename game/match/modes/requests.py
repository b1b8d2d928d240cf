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


class ShowCode(Request, Struct, frozen=True):
    """The QR code of the page for phones."""

    url: str


class ShowPlayers(Request):
    """Who is in a party, to add, rename, skip or remove them."""


class ShowLobby(Request):
    """In place of a party that is over."""


class Resume(Request):
    """Back to the party, from whatever covers it."""


class Leave(Request):
    """Back to the screen from which the mode was started."""
