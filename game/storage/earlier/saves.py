"""Reads a saved game of version 1 or 2. It may have been edited, so damage raises `ValueError`."""

import zlib
from secrets import token_hex
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.i18n import NP_
from game.match.events import Reason
from game.match.match import Count, ModeName, SlipsAllowed, Snapshot, WinsNeeded, replay
from game.match.recording import RunState, SavedGame
from game.storage.earlier.formats import Fields, RoundLine, convert
from game.storage.earlier.party import first_couch, read_couch, todays_table


class PastRound(Struct):
    moves: str
    players: tuple[str, str] = ("X", "O")  # their ids
    slips: tuple[Count, Count] = (0, 0)


class _Board(Struct, kw_only=True):
    rules: Rules
    round: str
    first_to: WinsNeeded | None = None
    score: tuple[Count, Count] = (0, 0)
    slips: tuple[Count, Count] = (0, 0)
    lifted: bool = False
    assisted: bool = False
    ended: tuple[Side | None, Reason] | None = None
    deal: tuple[Annotated[int, Meta(ge=1, le=9)], ...] = ()
    slip_limit: SlipsAllowed | None = None
    rounds: list[PastRound] = []
    id: str = ""


class _Game(Struct):
    mode: ModeName
    snapshot: Fields
    level: Level | None = None
    arcade: Fields | None = None
    opening_ceded: bool = False
    round_id: str = ""
    couch: Fields | None = None
    has_ended: bool = False  # the round has, even if it was undone since


class _SecondSave(Struct):
    game: Fields | None
    unrecorded: Fields | None = None  # a result that a kill kept out of the history


class _Pair(Struct, rename="upper"):
    x: Count
    o: Count


class _FirstSave(Struct, kw_only=True):
    """The fields that version 2 has under another name or in another form."""

    mode: ModeName
    rules: Rules
    moves: str
    score: _Pair
    slips: _Pair
    assisted: bool
    winner: Side | None = None
    reason: Reason | None = None
    arcade: Fields | None = None
    round_id: str = ""  # from 1.1 on. It begins with the match's id
    deal: str = ""


class OldSave(NamedTuple):
    game: SavedGame | None
    rounds: list[PastRound]  # with the ids that the players have in `game`
    unrecorded: RoundLine | None


def read_save(file: Fields) -> OldSave:
    parts = convert(file if "game" in file else {"game": _as_second(file)}, _SecondSave)
    unrecorded = RoundLine.read(parts.unrecorded) if parts.unrecorded else None
    if parts.game is None:
        return OldSave(None, [], unrecorded)
    old = convert(parts.game, _Game)
    board = convert(old.snapshot, _Board)
    snapshot, couch = _snapshot(board), None
    needed = {ModeName.LOCAL: old.couch, ModeName.COMPUTER: old.level, ModeName.ARCADE: old.arcade}
    if not needed.get(old.mode):
        raise ValueError(NP_("cause", "no opponent"))
    if old.mode is ModeName.LOCAL and old.couch:
        people, ids = read_couch(old.couch)
        couch = todays_table(people, snapshot)
        board.rounds = [each for each in board.rounds if set(each.players) <= set(ids)]
        for each in board.rounds:
            each.players = ids[each.players[0]], ids[each.players[1]]
    run = convert(old.arcade, RunState) if old.mode is ModeName.ARCADE and old.arcade else None
    round_id = old.round_id if old.has_ended else ""
    game = SavedGame(
        old.mode, snapshot, old.level, run, old.opening_ceded, couch, round_id=round_id
    )
    return OldSave(game, board.rounds, unrecorded)


def _snapshot(board: _Board) -> Snapshot:
    round_ = replay(board.round, board.rules, *board.ended or (None, None))
    if board.first_to and max(board.score) > board.first_to:
        raise ValueError(NP_("cause", "the score is beyond the match's length"))
    deal = replay("".join(map(str, board.deal)), board.rules, None, None).moves
    if any(a != b for a, b in zip(round_.moves, deal, strict=False)):
        raise ValueError(NP_("cause", "the deal doesn't fit the moves"))
    return Snapshot(
        round_,
        board.first_to,
        board.score,
        board.slips,
        board.lifted,
        board.assisted,
        board.ended,
        deal,
        board.slip_limit if board.rules.must_pick else None,  # 1.1 had one under Infinite too
        id=board.id or token_hex(6),
    )


def _as_second(file: Fields) -> Fields:
    """Version 1 in the form of version 2."""
    old = convert(file, _FirstSave)
    match_id = old.round_id.rpartition("-")[0] or f"{zlib.crc32(ascii(file).encode()):08x}"
    board = file | {
        "round": old.moves,
        "score": (old.score.x, old.score.o),
        "slips": (old.slips.x, old.slips.o),
        "ended": (old.winner, old.reason) if old.reason else None,
        "deal": replay(old.deal, old.rules, None, None).moves,
        "id": match_id,
    }
    replay(old.moves, old.rules, old.winner, old.reason)
    is_local = old.mode is ModeName.LOCAL
    return file | {
        "snapshot": board,
        "arcade": old.arcade and old.arcade | {"id": match_id},
        "couch": first_couch(file, (old.score.x, old.score.o), old.winner) if is_local else None,
        "round_id": old.round_id or f"{old.mode.value} {old.moves}",  # as `History.keys` has it
        # An assisted round may have ended and been undone, which version 1 does not say.
        "has_ended": bool(old.reason or (old.round_id and old.assisted)),
    }
