"""Imports a saved game of version 1 or 2. Version 2 is close to what is saved today."""

import zlib
from dataclasses import replace as replace_snapshot
from secrets import token_hex
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.i18n import NP_
from game.match.match import Count, ModeName, Snapshot, replay
from game.match.recording import SavedGame
from game.storage import rounds, saves
from game.storage.earlier.formats import Fields, convert
from game.storage.earlier.party import Ids, first_table, second_table


class _PastRound(Struct):
    moves: str
    players: tuple[str, str] = ("X", "O")  # their ids
    slips: tuple[Count, Count] = (0, 0)


class OldSave(NamedTuple):
    game: SavedGame
    rounds: list[_PastRound]
    ids: Ids


def read_save(file: Fields) -> OldSave | None:
    """None if the file holds no game. Damage raises an error, and often not a `ValueError`."""
    old = file["game"] if "game" in file else _as_second(file)
    if old is None:
        return None
    game = saves.from_fields(old | {"snapshot": old["snapshot"] | {"rounds": []}})
    snapshot, table = _checked(game.snapshot), None
    ids: Ids = {"X": "X", "O": "O"}
    if game.mode is ModeName.LOCAL and "game" in file:
        table, ids = second_table(old["couch"], snapshot)
    elif game.mode is ModeName.LOCAL:
        table, ids = first_table(file, snapshot)
    elif not {ModeName.COMPUTER: game.level, ModeName.ARCADE: game.arcade}.get(game.mode):
        raise ValueError(NP_("cause", "no opponent"))
    round_id = game.round_id if old.get("has_ended") else ""
    game = replace(game, snapshot=snapshot, table=table, round_id=round_id)
    return OldSave(game, convert(old["snapshot"].get("rounds", []), list[_PastRound]), ids)


def add_save(sql: Connection, save: OldSave, owner: str, round_id: str) -> None:
    game, match = save.game, save.game.snapshot.id
    saves.put(sql, replace(game, owner="" if game.table else owner, round_id=round_id))
    # The awards need what only the save knew of its rounds: who played, and who slipped.
    of_match = "in_match AND match = (SELECT id FROM matches WHERE key = ?)"
    sql.execute(f"UPDATE rounds SET x_seat = NULL, o_seat = NULL WHERE {of_match}", [match])
    stored = sql.execute(f"SELECT id, moves FROM rounds WHERE {of_match} ORDER BY id DESC", [match])
    for (id_, moves), past in zip(stored.fetchall(), reversed(save.rounds), strict=False):
        if moves == past.moves and all(each in save.ids for each in past.players):
            sql.execute(
                "UPDATE rounds SET (x_seat, o_seat, x_slips, o_slips) = (?, ?, ?, ?) WHERE id = ?",
                [*(save.ids[each] for each in past.players), *past.slips, id_],
            )
    if run := game.arcade:
        rounds.set_run(sql, match, run.stage, run.score)
        for (score,) in sql.execute("SELECT score FROM scores WHERE run = ?", [run.id]):
            saves.end_run(sql, run.id, score)  # a kill came between its score and its save


def _checked(board: Snapshot) -> Snapshot:
    rules = board.round.rules
    if board.first_to and max(board.score) > board.first_to:
        raise ValueError(NP_("cause", "the score is beyond the match's length"))
    deal = replay("".join(map(str, board.deal)), rules, None, None).moves
    if any(played != dealt for played, dealt in zip(board.round.moves, deal, strict=False)):
        raise ValueError(NP_("cause", "the deal doesn't fit the moves"))
    slip_limit = board.slip_limit if rules.must_pick else None  # 1.1 had one under Infinite too
    return replace_snapshot(board, slip_limit=slip_limit, id=board.id or token_hex(6))


def _as_second(file: Fields) -> Fields:
    """Version 1 in the form of version 2, but for its table."""
    round_id = file.get("round_id", "")  # from 1.1 on. It begins with the match's id
    match_id = round_id.rpartition("-")[0] or f"{zlib.crc32(ascii(file).encode()):08x}"
    board = file | {
        "round": file["moves"],
        "score": (file["score"]["X"], file["score"]["O"]),
        "slips": (file["slips"]["X"], file["slips"]["O"]),
        "ended": (file["winner"], file["reason"]) if file.get("reason") else None,
        "deal": list(map(int, file.get("deal", ""))),
        "id": match_id,
    }
    return file | {
        "snapshot": board,
        "arcade": file.get("arcade") and file["arcade"] | {"id": match_id},
        "round_id": round_id or f"{file['mode']} {file['moves']}",  # as `History.keys` has it
        # An assisted round may have ended and been undone, which version 1 does not say.
        "has_ended": board["ended"] or (round_id and file["assisted"]),
    }
