"""A finished round as a line of the history, and back."""

import zlib
from collections import Counter
from datetime import datetime
from itertools import islice

import msgspec

from game.ai.opponent import best_moves
from game.engine import Round, Side, write_round
from game.i18n import NP_
from game.match.events import Standing
from game.match.match import Match, ModeName
from game.match.names import clean_name
from game.match.recording import Seating
from game.match.records.stored_round import StoredRound, moment, stored_names
from game.storage import fields
from game.storage.fields import Fields

# People agree to take a move back. Against the computer, an undo doesn't mend the streak.
_LAST_RESULT_COUNTS = (ModeName.LOCAL, ModeName.ONLINE)
_CHECKED = ("rules", "side", "moves", "winner", "reason", "best_moves")


def describe(match: Match, seating: Seating, round_id: str = "") -> StoredRound:
    """The match's finished round."""
    if match.result is None:
        raise ValueError(NP_("cause", "the round is not over"))
    side = seating.side
    return StoredRound(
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
        replaces=seating.mode in _LAST_RESULT_COUNTS,
        names=seating.names,
        match_id=match.id,
        score=(match.score[Side.X], match.score[Side.O]),
        decides=bool(seating.final_standings(match)),
        champion=seating.winner,
        party=seating.party,
        places=seating.places,
        everyone=tuple(name for name, _wins in seating.everyone),
        wins=tuple(wins for _name, wins in seating.everyone),
    )


def encode(stored: StoredRound) -> Fields:
    line: Fields = msgspec.to_builtins(stored)
    return line | {"check": _checksum(line)}


def decode(line: Fields) -> StoredRound:
    """Raises `ValueError`.

    Replaying a round takes some 30 times as long as reading it. So a line whose checksum holds is
    trusted, and only one that has been edited or damaged is replayed.
    """
    trusted = line.get("check") == _checksum(line)
    stored = fields.convert(line if trusted else line | {"best_moves": 0}, StoredRound)
    moment(stored.date)
    stored.opponent = "".join(filter(str.isprintable, str(stored.opponent or "")))
    stored.names = stored_names(stored.names, stored.side, stored.opponent, stored.mode)
    if stored.party:
        stored.party = tuple(Standing(clean_name(name), wins) for name, wins in stored.party)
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
