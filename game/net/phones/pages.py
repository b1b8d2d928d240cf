"""What a phone is told to show. The page draws it as it comes, and knows no rule."""

from typing import Literal

from msgspec import Struct

from game.engine import Side
from game.match.faces import Face, Mood
from game.match.names import MAX_NAME


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    face: Face | None  # None for one whom a bracket has yet to name
    mood: Mood = Mood.CALM
    is_leader: bool = False
    is_away: bool = False
    has_helper: bool = False
    untranslated: str = ""  # "Player 2", if they gave no name: what the page must send for them


class JoinPage(Struct, frozen=True, tag="join"):
    """Asks for a name and a face."""

    title: str
    note: str
    button: str
    terms: str  # the format, the rules, the length and any other options
    rules: str  # in a line or two
    faces: tuple[Face, ...]  # those that are free. With none, there is no face to choose
    names: tuple[Person, ...]  # the players that can be taken, each at one tap
    max_name: int = MAX_NAME


class PageCard(Struct, frozen=True):
    """One of the two at the board."""

    side: Side
    person: Person
    score: int
    lit: bool
    pips: tuple[int, int] | None  # filled, and in all
    footer: str
    clock: int | None


class Ghost(Struct, frozen=True):
    """A faint mark with a word under it."""

    cell: int
    side: Side
    tag: str


class PageStop(Struct, frozen=True):
    """The move that the helper has stopped, and what would come of it."""

    advice: str
    move: Ghost
    reply: Ghost | None
    line: tuple[int, ...] | None  # that the reply makes
    pair: tuple[int, ...]  # the two marks of a win that was passed up


class PageBoard(Struct, frozen=True):
    marks: tuple[Side | None, ...]  # by cell, so that their age does not show
    pulsing: int | None
    lifted: int | None
    lines: tuple[tuple[int, ...], ...]
    marked: int | None  # the cell that decided the round
    numbers: tuple[int | None, ...]  # by cell, each mark's order. Only after a loss on slips
    stop: PageStop | None


class Change(Struct, frozen=True):
    """The latest thing that happened on the board, to be heard, felt and read out."""

    number: int
    cue: str
    text: str
    cell: int | None = None
    moved_from: int | None = None


class Button(Struct, frozen=True):
    id: str  # sent back in a `press`
    label: str
    question: tuple[str, str] | None = None
    is_done: bool = False
    # An urgent one comes and goes at any moment, so it has a row where it moves no other.
    row: Literal["main", "other", "urgent"] = "other"


class Submenu(Struct, frozen=True):
    """What the leader can do to one person."""

    person: Person
    buttons: tuple[Button, ...]


class Line(Struct, frozen=True):
    text: str
    tone: str = "text"


class Stepper(Struct, frozen=True):
    """One of the leader's choices, with the commands that step it."""

    label: str
    value: str
    previous: str
    next: str


class Guess(Struct, frozen=True):
    """One of the two who can be backed."""

    side: Side
    person: Person
    command: str
    is_chosen: bool


class Row(Struct, frozen=True):
    """A line of the standings."""

    place: str  # such as "1st"
    person: Person
    wins: int | None
    is_out: bool = False


class Section(Struct, frozen=True):
    """The standings, the queue, the watchers, or the matches of one stage of a bracket."""

    title: str
    lists: tuple[tuple[Row, ...], ...]


class Honour(Struct, frozen=True):
    """An award."""

    title: str
    text: str
    people: tuple[Person, ...]


class PlayPage(Struct, frozen=True, tag="play"):
    # lobby: who is in. board: a round, or its end. up: called to play. end: the match's result.
    moment: Literal["lobby", "board", "up", "end"]
    headline: str
    tone: str = "text"  # "x", "o", or a `Tone` in lower case
    note: str = ""
    lines: tuple[Line, ...] = ()  # under the board: when this player plays, how a guess went
    caption: str = ""
    you: Person | None = None  # None while it waits to be let in
    faces: tuple[Face, ...] = ()  # to change to
    star: Person | None = None  # shown large: the one who is up, or the champion
    people: tuple[Person, ...] = ()  # in the lobby
    cards: tuple[PageCard, ...] = ()
    board: PageBoard | None = None
    my_turn: bool = False
    step: tuple[int, int] = (0, 0)  # the table's, by which a late tap is known
    is_at_board: bool = False  # the clock and the deal wait until the page has `Seen` the step
    change: Change | None = None
    ending: str | None = None  # won, champion, lost or tie, if this phone's player was in it
    guesses: tuple[Guess, ...] = ()  # X's and O's, while this phone may guess
    standings: tuple[Row, ...] = ()  # at the end
    sections: tuple[Section, ...] = ()  # until then, a tap away
    awards: tuple[Honour, ...] = ()
    steppers: tuple[Stepper, ...] = ()
    buttons: tuple[Button, ...] = ()
    menu: tuple[Button, ...] = ()
    submenus: tuple[Submenu, ...] = ()
    terms: str = ""
    rules: str = ""
    leave_warning: str = ""  # what Leave asks
    max_name: int = MAX_NAME


PhonePage = JoinPage | PlayPage
