"""Writes a finished round, with all that follows from it, and takes one back."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

from game.ai.opponent import Level, best_moves
from game.engine import Side, write_round
from game.match.match import ModeName
from game.match.names import DEFAULT_NAMES, name_key
from game.match.recording import FinishedRound, Seating
from game.match.roster import Player
from game.storage import players, progress


class Row(NamedTuple):
    """The columns of `rounds` that describe a round."""

    key: str
    date: str
    mode: str
    rules: str
    level: str | None
    side: str | None
    x: int | None
    o: int | None
    x_seat: str | None
    o_seat: str | None
    alias: str
    moves: str
    dealt: int
    winner: str | None
    reason: str
    assisted: bool
    x_slips: int
    o_slips: int
    x_score: int
    o_score: int
    champion: str | None
    is_walkover: bool


class Standing(NamedTuple):
    player: int | None
    seat: str | None
    wins: int
    place: int | None  # None until the party is over


class Added(NamedTuple):
    id: int
    is_new: bool  # the round had no result before
    in_history: bool


_INSERT = (
    f"INSERT INTO rounds (id, in_history, match, {', '.join(Row._fields)})"
    f" VALUES (?, ?, ?{', ?' * len(Row._fields)})"
)


def record(sql: Connection, finished: FinishedRound, when: datetime) -> None:
    seating, result = finished.seating, finished.result
    row = _describe(sql, finished, when)
    party = None if seating.party is None else _standings(sql, seating)
    added = add(sql, finished.match_id, row, party)
    if run := finished.run:
        set_run(sql, finished.match_id, run.stage, run.score)
    for side, player, seat, slips in zip(
        Side, (row.x, row.o), (row.x_seat, row.o_seat), finished.slips, strict=True
    ):
        if player is None or (seating.level and side is not seating.side):
            continue
        if added.in_history and not finished.assisted:
            add_form(sql, added.id, player, seat, *_form(finished, side), slips)
        if added.is_new and side is seating.side and seating.mode is not ModeName.RETRY:
            won = result.winner is side
            add_to_streak(sql, player, won, finished.assisted)
            if seating.level is Level.ADAPTIVE and not finished.assisted:
                progress.rate(sql, player, result.round.rules, won)
    if seating.mode is ModeName.LOCAL:
        everyone = [each.player for each in seating.party or ()] or seating.players
        players.offer_again(sql, (each.name for each in everyone if _is_known(sql, each)))


def add(sql: Connection, match_key: str, row: Row, party: Sequence[Standing] | None) -> Added:
    """A round that has a result already gets this one in its place.

    People agree to take a move back. Against the computer, the history keeps the first result.
    """
    query = "SELECT id FROM rounds WHERE key = ? AND in_history"
    (first,) = sql.execute(query, [row.key]).fetchone() or (None,)
    if first:
        take_back(sql, row.key)
    in_history = first is None or row.level is None
    sql.execute("INSERT OR IGNORE INTO matches (key) VALUES (?)", [match_key])
    query = "SELECT id, is_decided, ifnull(last_round, 0) FROM matches WHERE key = ?"
    match, was_decided, last = sql.execute(query, [match_key]).fetchone()
    id_ = sql.execute(_INSERT, [first if in_history else None, in_history, match, *row]).lastrowid
    assert id_
    if row.side:
        own = row.x if row.side == "X" else row.o
        sql.execute("UPDATE players SET is_owner = 1 WHERE id = ? AND NOT is_owner", [own])
    decides = bool(row.champion or (party and party[0].place))
    if decides or (id_ > last and not was_decided):  # a host may send a round late, or again
        sql.execute(
            "UPDATE matches SET last_round = ?, is_party = ?, is_decided = ? WHERE id = ?",
            [id_, party is not None, decides, match],
        )
        sql.execute("DELETE FROM standings WHERE match = ?", [match])
        rows = [(match, rank, *each) for rank, each in enumerate(party or ())]
        sql.executemany("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)", rows)
    return Added(id_, first is None, in_history)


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


def add_to_streak(sql: Connection, player: int, won: bool, assisted: bool) -> None:
    """An assisted win leaves it as it is."""
    sql.execute(
        """UPDATE players SET streak = :won * (streak + :step),
            best_streak = max(best_streak, :won * (streak + :step)) WHERE id = :player""",
        {"player": player, "won": won, "step": not assisted},
    )


def is_walkover(reason: str, score: tuple[int, int], champion: Side, first_to: int = 0) -> bool:
    """Whether the match was won because the other player left."""
    theirs, others = score if champion is Side.X else score[::-1]
    return reason == "left" or theirs <= others or theirs < first_to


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


def _is_known(sql: Connection, person: Player) -> bool:
    """Not under a name that another copy of the game has renamed or forgotten since."""
    return players.find(sql, person.name) is not None


def _standings(sql: Connection, seating: Seating) -> list[Standing]:
    return [
        Standing(_player(sql, seating, person), person.id, wins, place)
        for person, wins, place in seating.party or ()
    ]


def _describe(sql: Connection, finished: FinishedRound, when: datetime) -> Row:
    seating, result, champion = finished.seating, finished.result, finished.champion
    ids, alias = [], ""
    for side, person in zip(Side, seating.players, strict=True):
        if seating.level and side is not seating.side:
            is_rival = seating.mode is not ModeName.ARCADE
            ids.append(players.computer(sql, seating.level) if is_rival else None)
            alias = person.name
        else:
            ids.append(_player(sql, seating, person))
            if seating.side and not recorded_as(seating, person):
                alias = person.recorded_name
    x_seat, o_seat = (p.id or side.value for side, p in zip(Side, seating.players, strict=True))
    reason, first_to = result.reason.value, finished.first_to or 0
    return Row(
        finished.id,
        when.isoformat(timespec="seconds"),
        seating.mode.value,
        result.round.rules.value,
        seating.level and seating.level.value,
        seating.side and seating.side.value,
        ids[0],
        ids[1],
        x_seat,
        o_seat,
        alias,
        write_round(result.round),
        min(result.dealt, len(result.round.moves)),
        result.winner and result.winner.value,
        reason,
        finished.assisted,
        *finished.slips,
        *finished.score,
        champion and champion.value,
        bool(champion and is_walkover(reason, finished.score, champion, first_to)),
    )


def _form(finished: FinishedRound, side: Side) -> tuple[int, int, int]:
    """How many moves the side made, how many were best, and how many began with a pick."""
    round_ = finished.result.round
    moves = islice(zip(round_.positions(), round_.moves, strict=False), finished.result.dealt, None)
    own = Counter((position, cell) for position, cell in moves if position.to_move is side)
    best = sum(times for (position, cell), times in own.items() if cell in best_moves(position))
    picks = sum(times for (position, _), times in own.items() if position.oldest is not None)
    return own.total(), best, picks * round_.rules.must_pick
