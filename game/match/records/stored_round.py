"""A finished round, as the history keeps it."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from game.ai.opponent import Level
from game.engine import Round, Rules, Side
from game.engine.position import MARKS_KEPT
from game.match.events import Reason, RoundOver, Standing
from game.match.match import Count, ModeName, replay
from game.match.names import DEFAULT_NAMES, clean_name, name_key

_YEARS = range(1971, 3000)  # Windows can't convert other dates to local time


class Competitor(NamedTuple):
    """A person, known by name, or one of the computer's levels."""

    name: str  # empty if it was forgotten, or an online opponent gave none
    is_computer: bool = False


class StoredRound(msgspec.Struct, kw_only=True, gc=False):
    """The counts are of the player's moves. `gc=False` spares a long history collector pauses."""

    date: str
    mode: ModeName
    rules: Rules
    level: Level | None = None
    side: Side | None = None  # the player's, or None in local play
    opponent: Any = ""  # any JSON value in the file, and text once it is decoded
    winner: Side | None = None
    reason: Reason
    assisted: bool
    notation: str = msgspec.field(name="moves")
    slips: Count
    best_moves: Count = 0
    dealt: Count = 0  # how many of the moves were nobody's own
    round_id: str = ""  # shared by the lines of a round that was undone or ended again
    replaces: bool = False  # whether this line also takes an earlier one's place in the streak
    undone: bool = False  # this result was taken back, and the round is in play again
    names: tuple[str, str] = DEFAULT_NAMES  # X's and O's
    match_id: str = ""
    score: tuple[Count, Count] | None = None  # the match's after this round, as the screen had it
    decides: bool = False  # whether it won the match or the party
    champion: Side | None = None  # of a match for two, which a player's leaving can also decide
    party: tuple[Standing, ...] | None = None  # a party's standings: empty until it is won
    places: tuple[Count, ...] = ()  # of those standings
    everyone: tuple[str, ...] = ()  # who is in the party
    wins: tuple[Count, ...] = ()  # those of everyone, after this round

    @property
    def key(self) -> str:
        """How a later line refers to this round."""
        return self.round_id or implied_id(self.mode, self.notation)

    @property
    def match_winner(self) -> Side | None:
        """If this round decided a match for two."""
        return (self.champion or self.winner) if self.decides and self.party is None else None

    @property
    def when(self) -> datetime:
        return local_moment(self.date)

    @property
    def round(self) -> Round:
        return replay(self.notation, self.rules, self.winner, self.reason)

    @property
    def result(self) -> str:
        """For the player or, in local play, for X."""
        if self.winner is None:
            return "tie"
        return "win" if self.winner is (self.side or Side.X) else "loss"

    @property
    def outcome(self) -> RoundOver:
        return RoundOver(self.round, self.winner, self.reason, self.dealt)

    @property
    def players(self) -> tuple[Competitor, Competitor]:
        return competitors(self.names, self.side, self.level, self.mode)

    @property
    def moves_made(self) -> int:
        return self._own_moves_after(self.dealt)

    @property
    def picks(self) -> int:
        """The moves that began by picking the oldest mark."""
        return self._own_moves_after(max(self.dealt, 2 * MARKS_KEPT)) if self.rules.must_pick else 0

    def _own_moves_after(self, plies: int) -> int:
        cells = self.notation.removeprefix("O:")
        if self.side is None:
            return max(0, len(cells) - plies)
        opened = self.side is (Side.X if cells == self.notation else Side.O)
        return max(0, (len(cells) + opened) // 2 - (plies + opened) // 2)


def implied_id(mode: ModeName, notation: str) -> str:
    """Stands in for the `round_id` of a line that version 1.0 wrote."""
    return f"{mode.value} {notation}"


def moment(text: str) -> datetime:
    """An ISO 8601 date, with or without a time. Python 3.10 doesn't know its `Z`."""
    try:
        return datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        raise ValueError("bad date") from None


def local_moment(text: str) -> datetime:
    """In local time. A date from a clock that was far out becomes the nearest usable one."""
    when = moment(text)
    if when.year not in _YEARS:
        when = datetime(min(max(when.year, _YEARS[0]), _YEARS[-1]), 1, 1)
    return when.astimezone()


@lru_cache(maxsize=256)
def stored_names(
    names: tuple[str, str], side: Side | None, opponent: str, mode: ModeName
) -> tuple[str, str]:
    """Online, our default name is stored as Player 1, and an unnamed opponent as blank."""
    x, o = map(clean_name, names)
    if mode is not ModeName.ONLINE:
        return x, o
    own, other = o if side is Side.O else x, clean_name(opponent)
    own = DEFAULT_NAMES[0] if own in DEFAULT_NAMES else own
    other = "" if other in DEFAULT_NAMES or name_key(other) == name_key(own) else other
    return (other, own) if side is Side.O else (own, other)


@lru_cache(maxsize=256)
def competitors(
    names: tuple[str, str], side: Side | None, level: Level | None, mode: ModeName
) -> tuple[Competitor, Competitor]:
    """X and O. The computer goes by its level, and the arcade's opponents count as one."""
    x, o = map(Competitor, names)
    if known_as := mode if mode is ModeName.ARCADE else level:
        computer = Competitor(known_as.value.title(), is_computer=True)
        return (computer, o) if side is Side.O else (x, computer)
    return x, o
