"""The protocol that every way to play meets, and what passes through it."""

from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from random import Random
from typing import NamedTuple, Protocol

from game.ai.deals import Dealer
from game.ai.helper import FIRST_SIGHT
from game.ai.rating import Ratings
from game.engine import Rules, Side
from game.match.faces import Face, face_from_name
from game.match.match import Match
from game.match.modes.view import View
from game.match.names import chosen
from game.match.recording import Recordable, SavedGame, Seating, WhoLeads
from game.match.records import YOU
from game.match.roster import FaceOf, Player


class Request:
    """Asks whoever shows the mode for something, such as another screen."""


class CommandId(str, Enum):
    """What a command does. Keys, buttons and tests know it by this, and never by its label."""

    NEXT = "next"  # the next round, stage or puzzle, or the rematch with the computer
    UNDO = "undo"
    HINT = "hint"
    LABELS = "labels"
    REVIEW = "review"
    RESET = "reset"
    RESIGN = "resign"
    DONE = "done"
    COPY = "copy"
    SKIP = "skip"
    # Against the computer, and in puzzles
    CEDE = "cede"
    LEVEL = "level"
    AGAIN = "again"
    ANSWER = "answer"
    # At a table. Another copy of the game presses these by name, so they are part of the protocol.
    JOIN = "join"
    OPTION = "option"
    START = "start"
    READY = "ready"
    GUESS = "guess"
    PASS = "pass"  # a skip that costs no round
    FINISH = "finish"
    REMATCH = "rematch"
    KEEP = "keep"  # the score, when the opponent has asked to reset it
    PARTY = "party"
    LOBBY = "lobby"
    HELPER_ON = "helper_on"
    HELPER_OFF = "helper_off"
    ADMIT = "admit"
    REFUSE = "refuse"
    REMOVE = "remove"
    RESUME = "resume"
    PLAYERS = "players"


class Place(Flag):
    """Where a command is offered."""

    BUTTON = auto()  # under the board
    STRIP = auto()  # among the prompts along the bottom
    MENU = auto()  # in the pause menu, or in a phone's menu
    PEOPLE = auto()  # in a list of what can be done to each person
    KEY = auto()  # by its key alone, or by a control of its own


class Question(NamedTuple):
    title: str
    text: str


class Command(NamedTuple):
    """Something that can be done now. `run` may raise `Refused`, or return a `Request`."""

    id: CommandId
    label: str
    run: Callable[[], Request | None]
    place: Place = Place.BUTTON
    question: Question | None = None  # to be answered first
    target: str = ""  # whom or what it is about, where there are several of one id
    is_done: bool = False  # it has been pressed, and stays on show to say so

    @property
    def key(self) -> str:
        """Tells it from every other command on offer."""
        return f"{self.id.value} {self.target}".strip()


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
    def countdown(self) -> bool: ...
    @property
    def turn_clock(self) -> int: ...


class Context(NamedTuple):
    """What a match on this machine draws on."""

    preferences: Callable[[], Preferences]
    random: Random
    dealer: Dealer
    ratings: Callable[[str, Rules], Ratings] = lambda name, rules: Ratings()
    face_of: FaceOf = lambda name: None
    who_leads: WhoLeads = lambda seating: ""
    sight_of: Callable[[str], int] = lambda name: FIRST_SIGHT  # of a player's helper
    remember_sight: Callable[[str, int], object] = lambda name, sight: None

    def owner(self, side: Side, name: str | None = None) -> Player:
        """The person whose game this is, as the screens show them."""
        name = chosen(name or self.preferences().x_name)
        face = self.face_of(name) or (face_from_name(name) if name else next(iter(Face)))
        return Player(side.value, name or YOU, face)


class Mode(Recordable, Protocol):
    """All that the board's screen, the router and the recorder ask of a way to play."""

    match: Match
    player: Side | None  # the side played at this screen, or None if both are
    resumed: SavedGame | None = None  # what it carries on from

    @property
    def realtime(self) -> bool:
        """Whether play goes on while another screen covers the board."""
        return False

    @property
    def has_mail(self) -> bool:
        """Whether another device has sent something, which is input with no event."""
        return False

    @property
    def code_url(self) -> str | None:
        """Of the page at which phones can join."""
        return None

    @property
    def seating(self) -> Seating | None:
        """Who plays. With None, the rounds are not recorded."""
        return None

    def saved(self) -> SavedGame | None:
        """What Continue would resume now, if anything."""
        return None

    def view(self) -> View: ...

    def commands(self) -> list[Command]: ...

    def choose(self, cell: int) -> None:
        """The player points at a cell. Raises `Refused`."""

    def update(self, seconds: float) -> Sequence[News | Request] | None:
        """Lets time pass."""

    def update_behind(self, seconds: float) -> Sequence[News | Request]:
        """In place of `update`, while another screen covers the board."""
        return ()

    def start(self) -> None:
        """Called once, when the match has its listeners."""
        return

    def close(self) -> None:
        """Called once, when no screen shows the mode any more."""
        return
