"""A finished round as a line of the history, and back."""

import zlib
from collections import Counter
from datetime import datetime
from itertools import islice
from typing import Any

import msgspec

from game.ai.opponent import Level, best_moves
from game.engine import Round, Rules, Side, write_round
from game.engine.position import MARKS_KEPT
from game.match.events import Reason
from game.match.match import Match, ModeName
from game.match.recording import Seating
from game.storage import fields
from game.storage.fields import Count, Fields

_YEARS = range(1971, 3000)  # Windows can't convert other dates to local time
_CHECKED = ("rules", "side", "moves", "winner", "reason", "best_moves")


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

    @property
    def when(self) -> datetime:
        """In local time. A date from a clock that was far out becomes the nearest usable one."""
        when = fields.moment(self.date)
        if when.year not in _YEARS:
            when = datetime(min(max(when.year, _YEARS[0]), _YEARS[-1]), 1, 1)
        return when.astimezone()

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
    def moves_made(self) -> int:
        return max(0, self._plies - (self.dealt // 2 if self.side else self.dealt))

    @property
    def _plies(self) -> int:
        cells = self.notation.removeprefix("O:")
        starter = Side.X if cells == self.notation else Side.O
        return len(cells) if self.side is None else (len(cells) + (self.side is starter)) // 2

    @property
    def picks(self) -> int:
        """The moves that began by picking the oldest mark."""
        placed = MARKS_KEPT * (1 if self.side else 2)
        return max(0, self._plies - placed) if self.rules.must_pick else 0


def implied_id(mode: ModeName, notation: str) -> str:
    """How a line that has no `round_id`, as version 1.0 wrote them, can still be referred to."""
    return f"{mode.value} {notation}"


def encode(match: Match, seating: Seating, round_id: str = "", replaces: bool = False) -> Fields:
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
    if not trusted:
        stored.best_moves = _count_best_moves(stored.round, stored.side, stored.dealt)
    return stored


def _checksum(line: Fields) -> int:
    return zlib.crc32(" ".join([str(line.get(name)) for name in _CHECKED]).encode(errors="replace"))


def _count_best_moves(round_: Round, side: Side | None, dealt: int) -> int:
    played = Counter(islice(zip(round_.positions(), round_.moves, strict=False), dealt, None))
    return sum(
        times
        for (position, cell), times in played.items()
        if side in (None, position.to_move) and cell in best_moves(position)
    )
