"""All that a mode shows to one viewer, as plain data. The window and a phone draw the same view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from game.ai.helper import Stop
from game.ai.review import Threat
from game.engine import Position, Side
from game.match.awards import Played
from game.match.events import Lifted, Moved, Slipped
from game.match.faces import Character, Face, Mood
from game.match.party import Knockout
from game.match.roster import Player
from game.match.tips import Tip


class Tone(Enum):
    """The colour of words that belong to neither side."""

    TEXT = auto()
    QUIET = auto()
    GOOD = auto()
    ALERT = auto()


class Ending(Enum):
    """How the round went for the viewer."""

    WON = auto()
    CHAMPION = auto()  # won, and with it the whole match or run
    LOST = auto()
    TIE = auto()


class Tag(NamedTuple):
    """A few words on a cell."""

    cell: int
    text: str
    tone: Tone


class Board(NamedTuple):
    position: Position
    lifted: int | None = None
    blinking: int | None = None
    marked: int | None = None  # the cell that decided the round
    numbered: bool = False  # the marks show their order
    star: int | None = None  # a cell that is pointed out
    tags: tuple[Tag, ...] = ()
    threat: Threat | None = None  # a line that is pointed out
    stop: Stop | None = None  # the move that the helper has just stopped
    mover: Side | None = None  # None while nobody's move is awaited
    must_pick: bool = False
    is_recap: bool = False  # the position is an earlier one, being replayed
    change: Moved | Lifted | Slipped | None = None  # the latest
    change_number: int = 0  # differs from one change to the next
    step: tuple[int, int] = (0, 0)  # differs from one turn to the next


class Backer(NamedTuple):
    """One who has guessed that a player will win."""

    player: Player
    was_right: bool | None = None  # None until the round is won


class Card(NamedTuple):
    side: Side
    name: str
    score: int
    lit: bool = False
    pips: tuple[int, int] | None = None  # filled, and in all
    hearts: bool = False  # the pips are lives
    slips: tuple[int, int] | None = None  # left, and in all, where there is a limit
    footer: str = ""
    clock: float | None = None  # seconds left
    icon: str = ""  # in place of the mark, for a champion or on a card that counts something else
    face: Face | None = None
    mood: Mood = Mood.CALM
    at_match_point: bool = False
    is_away: bool = False  # the player's device is not connected
    has_helper: bool = False
    backers: tuple[Backer, ...] = ()


class Portrait(NamedTuple):
    """An arcade opponent, in place of its card."""

    character: Character
    mood: Mood
    lit: bool


class Checklist(NamedTuple):
    items: tuple[str, ...]
    current: int
    done: int  # how many are ticked


class Entrant(NamedTuple):
    """Someone in a lobby or a party."""

    player: Player
    wins: int = 0
    is_leader: bool = False
    is_away: bool = False  # their device is not connected
    is_ready: bool = False


class PartyView(NamedTuple):
    call: str  # who is up, between rounds. During a round, who comes next
    awaited: str  # between rounds, who has yet to press Ready
    up: tuple[Entrant, ...]  # between rounds, the next X and O
    queue: tuple[Entrant, ...]
    players: Mapping[str, Player]  # everyone, by id
    pair: tuple[Player, ...] = ()  # the X and O whom a guess is about
    question: str = ""  # to a viewer who can guess, and has not
    is_final: bool = False
    bracket: Knockout | None = None  # between a knockout's matches
    knockout: Knockout | None = None  # at any time, so that the next bracket can be got ready


class Placing(NamedTuple):
    player: Player
    wins: int
    place: int  # 0 for one who never played


class Prize(NamedTuple):
    """An award, in words."""

    title: str
    text: str
    players: tuple[Player, ...]  # more than one if they share it
    round_index: int | None  # with `ply`, the moment that earned it
    ply: int


class Result(NamedTuple):
    """How a whole match or party ended."""

    headline: str
    standings: tuple[Placing, ...]  # the winner first
    sides: tuple[Placing, ...] = ()  # X and O, in a match for two. A party has a podium instead
    rounds: Sequence[Played] = ()
    players: Mapping[str, Player] = {}  # by the ids in `rounds`
    prizes: tuple[Prize, ...] = ()
    news: str = ""  # what asks for attention, such as an opponent's offer
    is_decided: bool = True  # Records also shows matches that had no end


@dataclass(frozen=True)
class View:
    headline: str
    tone: Side | Tone
    note: str
    board: Board
    panels: tuple[Card | Portrait | Checklist | str, ...]  # X's side of the board, and O's
    captions: tuple[str, str]  # above the panels
    in_play: bool  # the board takes moves, from one side or the other
    my_turn: bool
    ending: Ending | None
    result: Result | None = None
    party: PartyView | None = None
    tip: Tip | None = None  # takes the note's place, for a viewer who has yet to learn it
    you: Player | None = None  # the viewer, if they are one person
    aside: str = ""  # a second line, for a viewer with a screen of their own
    guess: tuple[str, bool] | None = None  # how the viewer's guess came out, and if it was right
    is_watching: bool = False  # the viewer plays neither side
    is_called: bool = False  # the viewer comes to the board, and has yet to press Ready
    pausable: bool = True  # or else the same key goes back
    awaited: bool = False  # someone at another screen is waiting for this player
    leave_warning: str = ""  # what leaving now would cost
    points: tuple[tuple[str, Tone], ...] = ()  # of a cleared arcade stage, a line for each part
    count_in: float = 0.0  # beats until the round begins
    turn_seconds: int = 0  # a whole turn, if its clock is to be shown round the board

    @property
    def opponent(self) -> Portrait | None:
        return next((each for each in self.panels if isinstance(each, Portrait)), None)

    def saying(self, note: str) -> "View":
        """With a note that matters more than the usual one or a tip, if there is one."""
        return replace(self, note=note, tip=None) if note else self
