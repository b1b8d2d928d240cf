"""What a mode tells the recorder: who is playing, and what Continue would resume."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from game.ai.opponent import Level
from game.engine import Side
from game.match.arcade import RunState
from game.match.match import Match, ModeName, Snapshot


class Seating(NamedTuple):
    """Who plays a round, as the history keeps it."""

    mode: ModeName
    side: Side | None = None  # the player's, or None if both play at this screen
    level: Level | None = None
    opponent: str = ""


@dataclass(frozen=True)
class SavedGame:
    mode: ModeName
    snapshot: Snapshot
    level: Level | None = None
    arcade: RunState | None = None
    opening_ceded: bool = False  # the computer opened in the player's place, which undo reverses
    round_id: str = ""  # set and read by the recorder alone


@runtime_checkable
class Recordable(Protocol):
    match: Match

    @property
    def seating(self) -> Seating: ...

    def saved(self) -> SavedGame | None:
        """What Continue would resume now. None if the match is over, empty or never saved."""
