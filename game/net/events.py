"""What online play reports, beside the events of the match itself."""

from enum import Enum

from msgspec import Struct

from game.engine import Side
from game.match.events import Event


class Failure(Enum):
    """Why a game could not be created, joined or carried on."""

    NOT_FOUND = "not_found"
    FULL = "full"
    ID_TAKEN = "id_taken"
    VERSION = "version"
    BROKER = "broker"
    DECLINED = "declined"  # this copy was not let in, or was removed
    SEAT_LOST = "seat_lost"  # the game went on without a guest who was away
    TOO_MANY_TRIES = "too_many_tries"
    UNREACHABLE = "unreachable"  # there is an address, but no game answers at it
    PROTOCOL = "protocol"  # the host described a match that cannot be
    NETWORK = "network"  # the trouble is on this machine


class Hosting(Event, Struct, frozen=True):
    """The ID is ours."""

    game_id: str
    port: int
    url: str | None = None  # of the page for phones


class BrokerStatus(Struct, frozen=True):
    """Ready if any broker is. There is a problem only once every broker has one."""

    ready: bool
    problem: str | None = None


class PageStatus(Struct, frozen=True):
    """The port of the page for phones, or why there is no page."""

    port: int = 0
    problem: str = ""


class OwnAddresses(Struct, frozen=True):
    ips: list[str]  # the likeliest to work first


class Connected(Event, Struct, frozen=True):
    """This copy has been let in, or this host has an opponent."""

    side: Side | None  # ours, in a match for two


class LinkLost(Event, Struct, frozen=True):
    pass


class LinkRestored(Event, Struct, frozen=True):
    pass


class OpponentLeft(Event, Struct, frozen=True):
    pass


class Failed(Event, Struct, frozen=True):
    """The end of this attempt, except that a waiting host carries on without its broker.

    `message` is for the player, and says what to check.
    """

    reason: Failure
    message: str
