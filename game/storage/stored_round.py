"""A finished round as a line of the history, and back."""

import zlib
from collections import Counter
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from game.ai.opponent import Level, best_moves
from game.engine import Round, Rules, Side, write_round
from game.engine.position import MARKS_KEPT
from game.match.events import Reason, RoundOver, Standing
from game.match.match import Match, ModeName
from game.match.names import DEFAULT_NAMES, clean_name, name_key
from game.match.recording import Seating
from game.storage import fields
from game.storage.fields import Count, Fields

NAMELESS = "Someone"  # shown for an empty name

_CHECKED = ("rules", "side", "moves", "winner", "reason", "best_moves")


class Player(NamedTuple):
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
    round_id: str = ""  # shared by the lines of a round that was undone and ended again
    replaces: bool = False  # whether this line counts in place of an earlier one with its id
    names: tuple[str, str] = DEFAULT_NAMES  # X's and O's
    match_id: str = ""
    decides: bool = False  # whether it won the match or the party
    party: tuple[Standing, ...] | None = None  # a party's standings: empty until it is won
    places: tuple[Count, ...] = ()  # of those standings

    @property
    def when(self) -> datetime:
        return fields.local_moment(self.date)

    @property
    def round(self) -> Round:
        return fields.replay(self.notation, self.rules, self.winner, self.reason)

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
    def players(self) -> tuple[Player, Player]:
        return _players(self.names, self.side, self.level, self.mode)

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


def players_in(seating: Seating) -> tuple[Player, Player]:
    """As the history will have them."""
    names = _seated(seating.names, seating.side, seating.opponent, seating.mode)
    return _players(names, seating.side, seating.level, seating.mode)


def implied_id(mode: ModeName, notation: str) -> str:
    """How a line that has no `round_id`, as version 1.0 wrote them, can still be referred to."""
    return f"{mode.value} {notation}"


def encode(
    match: Match, seating: Seating, round_id: str = "", replaces: bool = False, match_id: str = ""
) -> Fields:
    if match.result is None:
        raise ValueError("the round is not over")
    side = seating.side
    stored = StoredRound(
        date=datetime.now().astimezone().isoformat(timespec="seconds"),
        mode=seating.mode,
        side=side,
        level=seating.level,
        opponent=seating.opponent,
        dealt=min(len(match.deal), len(match.round.moves)),
        rules=match.rules,
        winner=match.result.winner,
        reason=match.result.reason,
        assisted=match.assisted,
        notation=write_round(match.round),
        slips=match.slips[side] if side else sum(match.slips.values()),
        best_moves=_count_best_moves(match.round, side, len(match.deal)),
        round_id=round_id,
        replaces=replaces,
        names=seating.names,
        match_id=match_id,
        decides=bool(seating.final_standings(match)),
        party=seating.party,
        places=seating.places,
    )
    line: Fields = msgspec.to_builtins(stored)
    return line | {"check": _checksum(line)}


def decode(line: Fields) -> StoredRound:
    """Raises `ValueError`.

    Replaying a round takes some 30 times as long as reading it. So a line whose checksum holds is
    trusted, and only one that has been edited or damaged is replayed.
    """
    trusted = line.get("check") == _checksum(line)
    stored = fields.convert(line if trusted else line | {"best_moves": 0}, StoredRound)
    fields.moment(stored.date)
    stored.opponent = "".join(filter(str.isprintable, str(stored.opponent or "")))
    stored.names = _seated(stored.names, stored.side, stored.opponent, stored.mode)
    if stored.party:
        stored.party = tuple(Standing(clean_name(name), wins) for name, wins in stored.party)
    if not trusted:
        stored.best_moves = _count_best_moves(stored.round, stored.side, stored.dealt)
    return stored


@lru_cache(maxsize=256)
def _seated(
    names: tuple[str, str], side: Side | None, opponent: str, mode: ModeName
) -> tuple[str, str]:
    """Online, the player is nobody's second, and a default name could be anyone's."""
    x, o = map(clean_name, names)
    if mode is not ModeName.ONLINE:
        return x, o
    own, other = o if side is Side.O else x, clean_name(opponent)
    own = DEFAULT_NAMES[0] if own in DEFAULT_NAMES else own
    other = "" if other in DEFAULT_NAMES or name_key(other) == name_key(own) else other
    return (other, own) if side is Side.O else (own, other)


@lru_cache(maxsize=256)
def _players(
    names: tuple[str, str], side: Side | None, level: Level | None, mode: ModeName
) -> tuple[Player, Player]:
    """X and O. The computer goes by its level, and the arcade's opponents count as one."""
    x, o = map(Player, names)
    if known_as := mode if mode is ModeName.ARCADE else level:
        computer = Player(known_as.value.title(), is_computer=True)
        return (computer, o) if side is Side.O else (x, computer)
    return x, o


def _checksum(line: Fields) -> int:
    return zlib.crc32(" ".join([str(line.get(name)) for name in _CHECKED]).encode(errors="replace"))


def _count_best_moves(round_: Round, side: Side | None, dealt: int) -> int:
    played = Counter(islice(zip(round_.positions(), round_.moves, strict=False), dealt, None))
    return sum(
        times
        for (position, cell), times in played.items()
        if side in (None, position.to_move) and cell in best_moves(position)
    )
