"""The unfinished games. Each is a row, which stays until the game is finished or deleted.

A save names nobody and lists no past round. Both are filled in from the other tables when it is
read, so it has today's names, and does not grow.
"""

from collections.abc import Callable
from dataclasses import replace as replace_snapshot
from functools import partial
from itertools import count
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine import Rules, Side, write_round
from game.match.awards import Played
from game.match.events import Reason
from game.match.match import MAX_KEPT_ROUNDS, ModeName, replay
from game.match.names import DEFAULT_NAMES, name_key, numbered_name
from game.match.party.state import TableState
from game.match.recording import SavedGame
from game.match.roster import Player
from game.storage import players, rounds
from game.storage.database import Database

_People = tuple[Player, ...]
_SELECT = """SELECT game, revision, name, number
    FROM saves LEFT JOIN players ON players.id = owner"""


class Saves:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM saves")[0][0])

    def games(self, shown: range = range(100)) -> list[SavedGame]:
        """A stretch of the list, in which the game that was played last is the first."""
        return self._select("ORDER BY played DESC LIMIT ? OFFSET ?", len(shown), shown.start)

    def latest(
        self, mode: ModeName | None = None, owner: str | None = None, is_party: bool | None = None
    ) -> SavedGame | None:
        """The one that was played last, of those that fit. A forgotten owner's go to Player 1."""
        found = self._select(
            """WHERE mode = ifnull(?, mode) AND is_party = ifnull(?, is_party)
                AND ifnull(ifnull(key, ?) = ?, TRUE) ORDER BY played DESC LIMIT 1""",
            mode and mode.value,
            is_party,
            name_key(DEFAULT_NAMES[0]),
            owner and name_key(owner),
        )
        return found[0] if found else None

    def resume(self, match_id: str) -> SavedGame | None:
        """As it is now, with its past rounds. None if another copy of the game has finished it."""
        for game in self._select("WHERE match = ?", match_id):
            played = self._database.read(partial(_past_rounds, match_id=match_id))
            return replace(game, snapshot=replace_snapshot(game.snapshot, rounds=played))
        return None

    def delete(self, match_id: str) -> None:
        """Its finished rounds stay in Records."""
        self._database.write(partial(delete, match_id=match_id))

    def _select(self, clauses: str, *values: object) -> list[SavedGame]:
        def query(sql: Connection) -> list[SavedGame]:
            rows = sql.execute(f"{_SELECT} {clauses}", values).fetchall()
            return [_decode(sql, *row) for row in rows]

        return self._database.read(query)


def put(sql: Connection, game: SavedGame) -> None:
    """It becomes the game that was played last."""
    owner = players.find_or_add(sql, game.owner) if game.owner else None
    (played,) = sql.execute("SELECT ifnull(max(played), 0) + 1 FROM saves").fetchone()
    row = game.snapshot.id, played, game.revision, game.mode.value, game.is_party, owner
    sql.execute("REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?, ?)", [*row, _encode(sql, game)])


def update(sql: Connection, game: SavedGame, revision: str) -> None:
    """Only if the save is still at that revision, and no other copy of the game has moved in it."""
    sql.execute(
        "UPDATE saves SET (game, is_party, revision) = (?, ?, ?) WHERE match = ? AND revision = ?",
        [_encode(sql, game), game.is_party, game.revision, game.snapshot.id, revision],
    )


def delete(sql: Connection, match_id: str, revision: str | None = None) -> None:
    statement = "DELETE FROM saves WHERE match = ? AND revision = ifnull(?, revision)"
    sql.execute(statement, [match_id, revision])


def end_run(sql: Connection, run: str, score: int) -> None:
    """Unless another copy of the game has taken the run further."""
    query = "SELECT match, game FROM saves WHERE mode = 'arcade'"
    for match_id, text in sql.execute(query).fetchall():
        saved = msgspec.json.decode(text)["arcade"]
        if saved["id"] == run and saved["score"] <= score:
            delete(sql, match_id)


def from_fields(fields: dict[str, Any]) -> SavedGame:
    """A saved game from its JSON, in which the round is written as its moves."""
    board = fields["snapshot"]
    ended = msgspec.convert(board["ended"] or [None, None], tuple[Side | None, Reason | None])
    round_ = replay(board["round"], Rules(board["rules"]), *ended)
    return msgspec.convert(fields | {"snapshot": board | {"round": round_}}, SavedGame)


def _encode(sql: Connection, game: SavedGame) -> str:
    fields: dict[str, Any] = msgspec.structs.asdict(game)
    round_ = game.snapshot.round
    moves = {"rules": round_.rules, "round": write_round(round_), "rounds": ()}
    fields |= {"snapshot": vars(game.snapshot) | moves, "owner": "", "revision": ""}
    if game.table:
        for person in game.table.everyone:
            if person.name or game.mode is not ModeName.ONLINE:
                players.link(sql, person)
            else:  # a guest with no name is nobody in Records, whatever name they had
                sql.execute("DELETE FROM seats WHERE seat = ?", [person.id])
        fields["table"] = _with_names(game.table, _nameless)
    return msgspec.json.encode(fields).decode()


def _decode(
    sql: Connection, text: str, revision: str, name: str | None, number: int | None
) -> SavedGame:
    game = from_fields(msgspec.json.decode(text) | {"revision": revision})
    if game.table is None:
        return replace(game, owner=name or numbered_name(number or 1))
    return replace(game, table=_with_names(game.table, partial(_named, sql)))


def _with_names(table: TableState, change: Callable[[_People], _People]) -> TableState:
    """Also in the results that are kept for another copy, each of which holds a table."""
    owed = {
        id_: tuple(replace(each, table=_with_names(each.table, change)) for each in updates)
        for id_, updates in table.owed.items()
    }
    return replace(table, everyone=change(table.everyone), owed=owed)


def _nameless(everyone: _People) -> _People:
    return tuple(replace(person, name="") for person in everyone)


def _named(sql: Connection, everyone: _People) -> _People:
    """Someone who was forgotten, or merged with another who is here, gets a free number."""
    query = """SELECT name, number, name_hash
        FROM seats LEFT JOIN players ON players.id = player WHERE seat = ?"""
    named, renamed = {}, []
    for person in everyone:
        name, number, then = sql.execute(query, [person.id]).fetchone() or ("", None, None)
        person = replace(person, name=name or "", number=number or person.number)
        named[person.id] = person
        if then not in (None, players.name_hash(person)):
            renamed.append(person)
    for person in reversed(renamed):
        taken = {name_key(each.recorded_name) for each in named.values() if each is not person}
        if name_key(person.recorded_name) in taken:
            number = next(
                n for n in count(person.number) if name_key(numbered_name(n)) not in taken
            )
            named[person.id] = replace(person, name="", number=number)
    return tuple(named.values())


def _past_rounds(sql: Connection, match_id: str) -> tuple[Played, ...]:
    """A round that an earlier release stored may not say who played it, and is then left out."""
    rows = sql.execute(
        """SELECT moves, rules, winner, reason, dealt, x_seat, o_seat, x_slips, o_slips, assisted
            FROM rounds WHERE match = (SELECT id FROM matches WHERE key = ?)
            AND in_match AND x_seat IS NOT NULL ORDER BY id DESC LIMIT ?""",
        [match_id, MAX_KEPT_ROUNDS],
    )
    return tuple(
        Played(rounds.outcome(*outcome), (x, o), (x_slips, o_slips), bool(assisted))
        for *outcome, x, o, x_slips, o_slips, assisted in reversed(rows.fetchall())
    )
