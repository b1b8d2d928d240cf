"""The protocol's messages, and their form on the wire: one JSON object a line."""

import json
from enum import Enum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.engine import Rules, Side
from game.match.faces import Face
from game.match.match import Count
from game.match.party.state import BoardState, Stage, Step, TableState
from game.match.roster import Player
from game.table.table import Presence

VERSION = 2
MAX_LINE_BYTES = 8192
MAX_CELLS = 4000  # in one `Moves`
BOARD_CELLS = 200  # a board holds fewer moves than this, and any earlier ones go by `Moves`
MAX_ROUND_CELLS = 250 * MAX_CELLS

Cell = Annotated[int, Meta(ge=1, le=9)]


class ProtocolError(ValueError):
    """Bytes that are not a message."""


class Denial(Enum):
    """Why a host turns a guest away."""

    VERSION = "version"
    NO_SUCH_GAME = "no_such_game"
    TOO_MANY_TRIES = "too_many_tries"
    FULL = "full"
    DECLINED = "declined"
    REMOVED = "removed"
    SEAT_LOST = "seat_lost"


class Message(Struct, frozen=True, tag=str.lower):
    pass


class Hello(Message, frozen=True):
    version: Count
    game: Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")]
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    name: str = ""
    face: Face | None = None
    returning: bool = False  # it has been at this table, and doesn't ask to join anew
    may_watch: bool = True


class Order(Message, frozen=True, omit_defaults=True):
    """With nothing but a step, it only says that the guest has shown that step."""

    step: Step
    id: Count = 0
    cell: Cell | None = None
    press: str | None = None
    name: str | None = None
    face: Face | None = None


class Wait(Message, frozen=True):
    """The guest has to be let in."""

    taking_over: str = ""  # the name of the player that it asks for, if any


class Deny(Message, frozen=True):
    """Every version keeps this as it is, so that any two can say who should update."""

    denial: Denial
    version: Count = VERSION


class Moves(Message, frozen=True):
    """Of the moves that come before those in a board, these replace all from `ply` on."""

    ply: Count
    cells: Annotated[str, Meta(pattern=r"^[1-9]*\Z", max_length=MAX_CELLS)]


class Past(Message, frozen=True):
    """A round of the match that the next `State` ends."""

    board: BoardState
    players: tuple[Player, Player]


class State(Message, frozen=True, kw_only=True):
    step: Step
    stage: Stage
    rules: Rules
    names: tuple[str, ...]  # of X and O
    side: Side | None  # this guest's, in the round on the board
    board: BoardState
    clock: Annotated[float, Meta(ge=0, le=3600)] | None = None  # seconds left in this turn
    cells: tuple[Cell, ...] = ()  # what this guest can choose
    may: tuple[str, ...] = ()  # what it can press
    missed: bool = False  # an earlier state, with a result that it may lack
    # The rest is for other copies of the game, and is not public.
    you: str
    table: TableState
    presence: Presence = Presence()
    heard: Count = 0  # the id of the guest's last order on this link


class Ping(Message, frozen=True):
    pass


class Bye(Message, frozen=True):
    may_return: bool = False  # the host has saved the game, and may continue it


class Visit(Message, frozen=True):
    """In place of a `Hello`, the page's server says this for a phone that has opened the page."""

    key: str
    language: str | None  # the browser's, if the game has it


class Show(Message, frozen=True):
    """To a phone, in place of a `State`. The page has a listener for each name."""

    name: str
    data: msgspec.Raw


_KINDS: dict[str, type[Message]] = {
    kind.__name__.lower(): kind
    for kind in (Hello, Order, Wait, Deny, Moves, Past, State, Ping, Bye)
}


def encode(number: int, message: Message) -> bytes:
    """The line for a link's message of that number."""
    return b'{"n":%d,%s\n' % (number, msgspec.json.encode(message)[1:])


def decode(line: bytes) -> tuple[int, Message]:
    """A line's number and message. Raises `ProtocolError`, and nothing else.

    A message of an unknown type counts as a ping.
    """
    if len(line) > MAX_LINE_BYTES:
        raise ProtocolError("the line is too long")
    try:
        # Not msgspec's parser, which refuses NaN and half a surrogate pair even in unused fields.
        body = json.loads(line.decode())
        number, kind = msgspec.convert(body["n"], Count), _KINDS.get(body["type"])
        if kind is Hello and (version := msgspec.convert(body["version"], Count)) != VERSION:
            return number, Hello(version, "", "")  # another version's may have nothing else
        return number, msgspec.convert(body, kind) if kind else Ping()
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ProtocolError(f"not a message: {error}") from None
