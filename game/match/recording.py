"""What a mode tells the recorder: who is playing, and what Continue would resume."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, Protocol

from msgspec import Struct

from game.ai.opponent import Level
from game.engine import Side
from game.match.arcade import RunState
from game.match.events import Standing
from game.match.match import Match, ModeName, Snapshot
from game.match.names import DEFAULT_NAMES
from game.match.party.state import CouchState


class Seating(NamedTuple):
    """Who plays a round, as the history keeps it."""

    mode: ModeName
    side: Side | None = None  # the player's, or None if both play at this screen
    level: Level | None = None
    opponent: str = ""
    names: tuple[str, str] = DEFAULT_NAMES  # X's and O's
    party: tuple[Standing, ...] | None = None  # a party's final standings: empty until it is won
    places: tuple[int, ...] = ()  # of those standings
    winner: Side | None = None  # of a match for two, which may have ended short of its length
    everyone: tuple[Standing, ...] = ()  # who is in the party, best first so far

    def final_standings(self, match: Match) -> tuple[Standing, ...]:
        """Best first. Empty until the match, or the whole party, has a winner."""
        names, winner = dict(zip(Side, self.names, strict=True)), self.winner or match.champion
        if self.party is not None or not winner:
            return self.party or ()
        return tuple(Standing(names[side], match.score[side]) for side in (winner, winner.other))


WhoLeads = Callable[[Seating], str]  # a sentence on their rivalry, or "" if they have none


class Slot(Enum):
    """Continue keeps one game of each."""

    LOCAL = "local"
    PARTY = "party"
    COMPUTER = "computer"
    ARCADE = "arcade"


class SavedGame(Struct, frozen=True):
    """Its fields are those of the file, so a new one needs a default."""

    mode: ModeName
    snapshot: Snapshot
    level: Level | None = None
    arcade: RunState | None = None
    opening_ceded: bool = False  # the computer opened in the player's place, which undo reverses
    round_id: str = ""  # set and read by the recorder alone
    couch: CouchState | None = None  # for every local match
    has_ended: bool = False  # the round has, even if it was undone since. Also the recorder's

    @property
    def slot(self) -> Slot:
        return Slot.PARTY if self.is_party else Slot(self.mode.value)

    @property
    def is_party(self) -> bool:
        return self.couch is not None and self.couch.is_party


class Recordable(Protocol):
    match: Match

    @property
    def seating(self) -> Seating | None: ...

    def saved(self) -> SavedGame | None:
        """What Continue would resume now. None if the match is over, empty or never saved."""
