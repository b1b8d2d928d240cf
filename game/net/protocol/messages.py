"""The protocol's messages, and their form on the wire: one JSON object a line."""

import json
from contextlib import suppress
from enum import Enum
from typing import Annotated, get_args

from msgspec import Meta, Struct, convert, to_builtins

from game.engine import Rules, Side
from game.match.events import Reason
from game.match.match import MAX_FIRST_TO, MAX_SLIP_LIMIT
from game.match.names import clean_name

VERSION = 1
MAX_LINE_BYTES = 8192
MAX_BRACKETS = 32  # messages hardly nest, but a name may hold some
MAX_CELLS = 4000  # in one `Moves`
MAX_TURN_SECONDS = 3600
GAME_DIGITS = 12  # at the start of a token, the same for all that one running game makes

# What an end can do beyond the first release, which it names in `can`.
HOST_CONCEDES = "host_concedes"
CATCH_UP = "catch_up"
DEALS = "deals"
SLIP_LIMIT = "slip_limit"
FEATURES = (HOST_CONCEDES, CATCH_UP, DEALS, SLIP_LIMIT)
# The first release ignores these, whatever they hold.
_ADDED_FIELDS = ("can", "last", "deal", "slip_limit", "removed")

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Cell = Annotated[int, Meta(ge=1, le=9)]
Dealt = Annotated[str, Meta(pattern=r"^[1-9]{0,9}\Z")]  # the cells, in the order played


class ProtocolError(ValueError):
    """Bytes that are not a message."""


class Offer(Enum):
    NEXT_ROUND = "next_round"
    RESET = "reset"


class Denial(Enum):
    """Why a host turns a guest away."""

    VERSION = "version"
    NO_SUCH_GAME = "no_such_game"
    TOO_MANY_TRIES = "too_many_tries"
    FULL = "full"
    DECLINED = "declined"
    SEAT_LOST = "seat_lost"


class LastRound(Struct, frozen=True):
    """The round as it stands at the end that parts, which can hear no more."""

    round: Count
    ply: Count
    cell: Cell | None  # the latest move, which the other end may have missed
    winner: Side | None
    reason: Reason | None


# Messages about one link. They are never sent again.


class Hello(Struct, frozen=True):
    version: Count
    game: Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")] = ""
    name: str = ""
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")] = ""  # proves the seat after a cut
    seen: Count = 0  # how many of the host's acts the guest has had
    can: tuple[str, ...] = ()


class Welcome(Struct, frozen=True):
    seen: Count
    clock_ms: Annotated[int, Meta(ge=0, le=1000 * MAX_TURN_SECONDS)] | None
    can: tuple[str, ...] = ()


class Wait(Struct, frozen=True):
    """The seat is held for someone else, and the host is being asked."""


class Deny(Struct, frozen=True):
    denial: Denial
    version: Count = VERSION
    last: LastRound | None = None
    removed: bool = False  # the seat was lost because the host's player took it away


class Reject(Struct, frozen=True):
    """An act broke the rules or came too late, and changed nothing."""

    why: Annotated[str, Meta(pattern=r"^[ -~]{0,100}\Z")]


class Ping(Struct, frozen=True):
    pass


class Bye(Struct, frozen=True):
    last: LastRound | None = None


# Acts: messages about the match. Each arrives exactly once, however often the link is cut.


class Moves(Struct, frozen=True):
    """A stretch of the round that the next `Seat` describes. Rounds can outgrow one line."""

    cells: Annotated[str, Meta(pattern=r"^[1-9]+\Z", max_length=MAX_CELLS)]


class Seat(Struct, frozen=True):
    name: str
    rules: Rules
    first_to: Annotated[int, Meta(ge=1, le=MAX_FIRST_TO)] | None
    turn_seconds: Annotated[int, Meta(ge=1, le=MAX_TURN_SECONDS)] | None
    round: Count
    starter: Side
    score: tuple[Count, Count]
    slips: tuple[Count, Count]
    lifted: bool
    winner: Side | None
    reason: Reason | None
    deal: Dealt = ""
    slip_limit: Annotated[int, Meta(ge=1, le=MAX_SLIP_LIMIT)] | None = None


class Pick(Struct, frozen=True):
    round: Count
    ply: Count  # how many moves came before it
    cell: Cell


class Move(Struct, frozen=True):
    round: Count
    ply: Count
    cell: Cell


class Concede(Struct, frozen=True):
    """The sender has resigned or run out of time, and asks the other end to end the round."""

    round: Count
    cause: Reason


class End(Struct, frozen=True):
    round: Count
    ply: Count
    loser: Side
    cause: Reason


class Propose(Struct, frozen=True):
    round: Count
    offer: Offer


class Start(Struct, frozen=True):
    """The host begins the round after `round`."""

    round: Count
    offer: Offer
    deal: Dealt = ""


Act = Moves | Seat | Pick | Move | Concede | End | Propose | Start
Message = Hello | Welcome | Wait | Deny | Reject | Ping | Bye | Act

_KINDS: dict[str, type[Message]] = {kind.__name__.lower(): kind for kind in get_args(Message)}


def encode(number: int, message: Message) -> bytes:
    """The line for a link's message of that number."""
    body = {"n": number, "type": type(message).__name__.lower()}
    body |= {k: v for k, v in to_builtins(message).items() if v or k not in _ADDED_FIELDS}
    return json.dumps(body, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> tuple[int, Message]:
    """A line's number and message. Raises `ProtocolError`, and nothing else."""
    if len(line) > MAX_LINE_BYTES or line.count(b"[") + line.count(b"{") > MAX_BRACKETS:
        raise ProtocolError("the line is too long, or nests too deeply")
    try:
        # Not msgspec's parser, which refuses NaN and half a surrogate pair even in unused fields.
        body = json.loads(line.decode())
        return convert(body["n"], Count), _read(_KINDS[body["type"]], body)
    except (ValueError, TypeError, KeyError) as error:
        raise ProtocolError(f"not a message: {error}") from None


def _read(kind: type[Message], body: dict[str, object]) -> Message:
    if kind is Hello and (version := convert(body["version"], Count)) != VERSION:
        return Hello(version)  # all that every version's greeting is sure to have
    fields = [name for name in kind.__struct_fields__ if name in body or name not in _ADDED_FIELDS]
    given = {name: body.get(name) for name in fields}  # left out means null
    if "name" in given:
        given["name"] = clean_name(convert(given["name"], str))
    if given.get("cause", "time") not in ("resigned", "time"):
        raise ValueError("a round is given up by resigning or on time")
    with suppress(ValueError):
        return convert(given, kind)
    return convert({k: v for k, v in given.items() if k not in _ADDED_FIELDS}, kind)
