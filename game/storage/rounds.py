"""Writes a finished round, with all that follows from it, and takes one back."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from itertools import islice
from sqlite3 import Connection
from typing import Any, NamedTuple

from game.ai.opponent import Level, best_moves
from game.engine import Rules, Side, write_round
from game.match.events import Reason, RoundOver
from game.match.match import ModeName, replay
from game.match.names import DEFAULT_NAMES, name_key
from game.match.recording import FinishedRound, Seating
from game.match.roster import Player
from game.storage import players, progress


class Added(NamedTuple):
    id: int
    is_new: bool  # the round had no result before
    in_history: bool
    players: tuple[int | None, int | None]  # X and O


def record(sql: Connection, finished: FinishedRound, when: datetime) -> None:
    seating, result = finished.seating, finished.result
    added = add(sql, finished, when)
    if run := finished.run:
        set_run(sql, finished.match_id, run.stage, run.score)
    for side, player, person, slips in zip(
        Side, added.players, seating.players, finished.slips, strict=True
    ):
        if player is None or (seating.level and side is not seating.side):
            continue
        if added.in_history and not finished.assisted:
            add_form(sql, added.id, player, person.id, *judge(result, [side]), slips)
        if added.is_new and side is seating.side and is_for_streak(seating):
            add_to_streak(sql, player, finished)
            if seating.level is Level.ADAPTIVE and not finished.assisted:
                progress.rate(sql, person.recorded_name, result.round.rules, result.winner is side)
    everyone = [each.player for each in seating.party or ()] or seating.players
    if seating.mode is ModeName.ONLINE:  # a guest's copy meets most of them for the first time
        faces = [(each.face.value, _player(sql, seating, each)) for each in everyone if each.id]
        statement = "UPDATE players SET face = ? WHERE id = ? AND face IS NULL AND name != ''"
        sql.executemany(statement, faces)
    elif seating.mode is ModeName.LOCAL:
        # Not under a name that another copy of the game has renamed or forgotten since.
        players.offer_again(sql, (each.name for each in everyone if players.find(sql, each.name)))


def add(sql: Connection, finished: FinishedRound, when: datetime) -> Added:
    """Adds it to the history and its match. A round with a result already gets this one instead.

    People agree to take a move back. Against the computer, the history keeps the first result.
    """
    row, party = _describe(sql, finished, when), finished.seating.party
    standings = [
        (rank, _player(sql, finished.seating, person), person.id, wins, place)
        for rank, (person, wins, place) in enumerate(party or ())
    ]
    query = "SELECT id FROM rounds WHERE key = ? AND in_history"
    (first,) = sql.execute(query, [finished.id]).fetchone() or (None,)
    if first:
        take_back(sql, finished.id)
    in_history = first is None or finished.seating.level is None
    sql.execute("INSERT OR IGNORE INTO matches (key) VALUES (?)", [finished.match_id])
    query = "SELECT id, is_decided, ifnull(last_round, 0) FROM matches WHERE key = ?"
    match, was_decided, last = sql.execute(query, [finished.match_id]).fetchone()
    row |= {"id": first if in_history else None, "in_history": in_history, "match": match}
    statement = f"INSERT INTO rounds ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    id_ = sql.execute(statement, row).lastrowid
    assert id_
    if row["side"]:
        own = row[row["side"].lower()]
        sql.execute("UPDATE players SET is_owner = 1 WHERE id = ? AND NOT is_owner", [own])
    decides = bool(finished.champion or (party and party[0].place))
    if decides or (id_ > last and not was_decided):  # a host may send a round late, or again
        statement = "UPDATE matches SET last_round = ?, is_decided = ? WHERE id = ?"
        sql.execute(statement, [id_, decides, match])
        sql.execute("DELETE FROM standings WHERE match = ?", [match])
        rows = [(match, *each) for each in standings]
        sql.executemany("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)", rows)
    return Added(id_, first is None, in_history, (row["x"], row["o"]))


def take_back(sql: Connection, key: str) -> None:
    """The round leaves its match. Against the computer, it stays in the history."""
    query = """SELECT id, match, CASE winner WHEN 'X' THEN x WHEN 'O' THEN o END
        FROM rounds WHERE key = ? AND in_match"""
    for id_, match, winner in sql.execute(query, [key]).fetchall():
        for statement in (
            "DELETE FROM rounds WHERE id = :id AND NOT (in_history AND level IS NOT NULL)",
            "UPDATE rounds SET in_match = 0 WHERE id = :id",
            """UPDATE standings SET place = NULL, wins = max(0, wins - ifnull(player = :winner, 0))
                WHERE match = (SELECT id FROM matches WHERE id = :match AND last_round = :id)""",
            """UPDATE matches SET is_decided = 0, last_round = (
                SELECT max(id) FROM rounds WHERE match = :match AND in_match
            ) WHERE id = :match AND last_round = :id""",
        ):
            sql.execute(statement, {"id": id_, "match": match, "winner": winner})


def set_run(sql: Connection, match_key: str, stage: int, points: int | None) -> None:
    statement = "UPDATE matches SET stage = ?, points = ? WHERE key = ?"
    sql.execute(statement, [stage, points, match_key])


def add_form(sql: Connection, round_: int, player: int, seat: str | None, *counts: int) -> None:
    """The counts are of moves, best moves, picks and slips."""
    sql.execute("INSERT INTO form VALUES (?, ?, ?, ?, ?, ?, ?)", [round_, player, seat, *counts])


def judge(result: RoundOver, sides: Collection[Side]) -> tuple[int, int, int]:
    """How many moves these sides made, how many were best, and how many began with a pick."""
    round_ = result.round
    moves = islice(zip(round_.positions(), round_.moves, strict=False), result.dealt, None)
    own = Counter((position, cell) for position, cell in moves if position.to_move in sides)
    best = sum(times for (position, cell), times in own.items() if cell in best_moves(position))
    picks = sum(times for (position, _), times in own.items() if position.oldest is not None)
    return own.total(), best, picks * round_.rules.must_pick


def is_for_streak(seating: Seating) -> bool:
    return seating.side is not None and seating.mode is not ModeName.RETRY


def add_to_streak(sql: Connection, player: int, finished: FinishedRound) -> None:
    """An assisted win leaves it as it is."""
    won = finished.result.winner is finished.seating.side
    sql.execute(
        """UPDATE players SET streak = :won * (streak + :step),
            best_streak = max(best_streak, :won * (streak + :step)) WHERE id = :player""",
        {"player": player, "won": won, "step": not finished.assisted},
    )


def outcome(moves: str, rules: str, winner: str | None, reason: str, dealt: int) -> RoundOver:
    """From a round's columns."""
    ending = Side(winner) if winner else None, Reason(reason)
    return RoundOver(replay(moves, Rules(rules), *ending), *ending, dealt)


def recorded_as(seating: Seating, person: Player) -> Player | None:
    """Online, our player with no name is Player 1, and any other is nobody whom Records knows."""
    if seating.mode is not ModeName.ONLINE:
        return person
    you = seating.you
    if person == you:
        return person if person.name else Player("", DEFAULT_NAMES[0])
    is_namesake = you and name_key(you.name) == name_key(person.name)
    return person if person.name and not is_namesake else None


def _player(sql: Connection, seating: Seating, person: Player) -> int | None:
    known = recorded_as(seating, person)
    return players.link(sql, known) if known else None


def _describe(sql: Connection, finished: FinishedRound, when: datetime) -> dict[str, Any]:
    """The round's columns."""
    seating, result, champion = finished.seating, finished.result, finished.champion
    row: dict[str, Any] = {
        "key": finished.id,
        "date": when.isoformat(timespec="seconds"),
        "mode": seating.mode.value,
        "rules": result.round.rules.value,
        "level": seating.level and seating.level.value,
        "side": seating.side and seating.side.value,
        "alias": "",
        "moves": write_round(result.round),
        "dealt": min(result.dealt, len(result.round.moves)),
        "winner": result.winner and result.winner.value,
        "reason": result.reason.value,
        "assisted": finished.assisted,
        "champion": champion and champion.value,
        "is_walkover": _is_walkover(finished),
    }
    for side, person, slips, score in zip(
        Side, seating.players, finished.slips, finished.score, strict=True
    ):
        column = side.value.lower()
        row[f"{column}_seat"] = person.id or side.value
        row[f"{column}_slips"], row[f"{column}_score"] = slips, score
        if seating.level and side is not seating.side:
            is_rival = seating.mode is not ModeName.ARCADE
            row[column] = players.computer(sql, seating.level) if is_rival else None
            row["alias"] = person.name
        else:
            row[column] = _player(sql, seating, person)
            if seating.side and not recorded_as(seating, person):
                row["alias"] = person.recorded_name
    return row


def _is_walkover(finished: FinishedRound) -> bool:
    """Whether the round decided a match for two because the other player left."""
    if finished.champion is None:
        return False
    theirs, others = finished.score if finished.champion is Side.X else finished.score[::-1]
    is_short = theirs <= others or theirs < (finished.first_to or 0)
    return is_short or finished.result.reason is Reason.LEFT
