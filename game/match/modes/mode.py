"""The protocol that every way to play meets, and what passes through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto
from random import Random
from typing import NamedTuple, Protocol

from game.ai.deals import Dealer
from game.ai.opponent import Level
from game.ai.rating import Ratings
from game.engine import Rules, Side
from game.match.events import RoundOver
from game.match.match import Match
from game.match.modes.view import View
from game.match.recording import SavedGame


class Request:
    """Asks to go somewhere. Only the router knows which screen that is."""


class Place(Flag):
    """Where a command is offered."""

    BUTTON = auto()  # under the board
    STRIP = auto()  # among the prompts along the bottom
    MENU = auto()  # in the pause menu


class Question(NamedTuple):
    title: str
    text: str


class Command(NamedTuple):
    """Something that can be done now. `run` may raise `Refused`, or return a `Request`."""

    id: str
    label: str
    run: Callable[[], Request | None]
    place: Place = Place.BUTTON
    question: Question | None = None  # to be answered first


class Alert(Enum):
    CONNECTED = auto()
    DISCONNECTED = auto()
    OFFER = auto()


class News(NamedTuple):
    """A change that is not a move, such as an opponent's leaving."""

    text: str = ""  # for a player who is looking at another screen
    alert: Alert | None = None
    urgent: bool = False  # the player must come back to the board
    on_board: bool = False  # the view does not tell it, so the text is shown there too


class Preferences(Protocol):
    """The settings that a mode follows. They can change in mid-round."""

    @property
    def x_name(self) -> str: ...
    @property
    def o_name(self) -> str: ...
    @property
    def countdown(self) -> bool: ...
    @property
    def turn_clock(self) -> int: ...


class Context(NamedTuple):
    """What a match on this machine draws on."""

    preferences: Callable[[], Preferences]
    random: Random
    dealer: Dealer
    ratings: Callable[[Rules], Ratings] = lambda rules: Ratings()


class Mode(Protocol):
    match: Match
    player: Side | None  # the side played at this screen, or None if both are
    realtime: bool = False  # time passes also while the board is covered
    resumed: SavedGame | None = None  # what it carries on from

    def view(self) -> View: ...

    def commands(self) -> list[Command]: ...

    def choose(self, cell: int) -> None:
        """The player points at a cell. Raises `Refused`."""

    def update(self, seconds: float) -> Sequence[News | Request] | None:
        """Lets time pass."""

    def start(self) -> None:
        """Called once, when the match has its listeners."""
        return

    def close(self) -> None:
        """Called once, when no screen shows the mode any more."""
        return


@dataclass(frozen=True)
class Play(Request):
    mode: Mode


@dataclass(frozen=True)
class ReviewRound(Request):
    result: RoundOver
    player: Side | None
    level: Level | None = None
    names: tuple[str, str] | None = None  # X's and O's, as shown
    ply: int | None = None  # open after this many moves


@dataclass(frozen=True)
class CopyText(Request):
    text: str
    what: str  # as in "The round is copied."


@dataclass(frozen=True)
class ShowCode(Request):
    """The QR code of the page for phones."""

    url: str


class Leave(Request):
    """Back to the screen from which the mode was started."""
