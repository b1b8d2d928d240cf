"""Who has played here. A player is a row, and names that differ only in form are one player's."""

import zlib
from collections.abc import Iterable
from functools import partial
from sqlite3 import Connection

from game.ai.helper import FIRST_SIGHT
from game.ai.opponent import Level
from game.match.faces import Face
from game.match.names import chosen, clean_name, name_key, number_in
from game.match.roster import Player
from game.storage.database import Database

BY_KEY = "(SELECT id FROM players WHERE key = ?)"  # takes a `name_key`

_MOST_OFFERED = 100
_PROGRESS_TABLES = "ratings", "puzzles", "dailies", "tips"


class Players:
    """A player is given by their name, or as "Player 2" if they have none."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def recent(self) -> list[str]:
        """The names that were used before, latest first."""
        query = "SELECT name FROM players WHERE used AND name != '' ORDER BY used DESC LIMIT ?"
        return [name for (name,) in self._database.rows(query, _MOST_OFFERED)]

    def remember(self, *names: str) -> None:
        """Puts names at the head of `recent`."""
        self._database.write(partial(offer_again, names=names))

    def face_of(self, name: str) -> Face | None:
        query = "SELECT face FROM players WHERE key = ? AND name != '' AND face IS NOT NULL"
        rows = self._database.rows(query, name_key(name))
        return Face(rows[0][0]) if rows else None

    def remember_face(self, name: str, face: Face) -> None:
        self._database.write(partial(set_face, name=name, face=face))

    def sight_of(self, name: str) -> int:
        """How far ahead the helper looks for this player."""
        rows = self._database.rows("SELECT sight FROM players WHERE key = ?", name_key(name))
        return int(rows[0][0]) if rows else FIRST_SIGHT

    def remember_sight(self, name: str, sight: int) -> None:
        if name:
            statement = "UPDATE players SET sight = ? WHERE id = ?"
            self._database.write(
                lambda sql: sql.execute(statement, [sight, find_or_add(sql, name)])
            )


def find(sql: Connection, name: str) -> int | None:
    row = sql.execute("SELECT id FROM players WHERE key = ?", [name_key(name)]).fetchone()
    return int(row[0]) if row else None


def find_or_add(sql: Connection, name: str) -> int:
    if (player := find(sql, name)) is None:
        added = sql.execute("INSERT INTO players (key, name, number) VALUES (?, ?, ?)", _row(name))
        player = added.lastrowid
    assert player
    return player


def computer(sql: Connection, level: Level) -> int:
    sql.execute("INSERT OR IGNORE INTO players (level) VALUES (?)", [level.value])
    return int(sql.execute("SELECT id FROM players WHERE level = ?", [level.value]).fetchone()[0])


def set_face(sql: Connection, name: str, face: Face) -> None:
    """A player who gave no name keeps no face."""
    if chosen(name):
        sql.execute(
            "UPDATE players SET face = ? WHERE id = ?", [face.value, find_or_add(sql, name)]
        )


def offer_again(sql: Connection, names: Iterable[str]) -> None:
    for player in [find_or_add(sql, name) for name in map(clean_name, names) if chosen(name)][::-1]:
        sql.execute(
            "UPDATE players SET used = (SELECT ifnull(max(used), 0) + 1 FROM players) WHERE id = ?",
            [player],
        )


def link(sql: Connection, person: Player) -> int | None:
    """The row of someone at a table, or None if they have been forgotten.

    If they have taken another name there, what they played at that table goes with them. What
    was played under the old name at other tables stays, since that may have been someone else.
    """
    name = person.recorded_name
    if not person.id:
        return find_or_add(sql, name)
    query = "SELECT player, name_hash FROM seats WHERE seat = ?"
    earlier, earlier_hash = sql.execute(query, [person.id]).fetchone() or (None, None)
    if earlier_hash == name_hash(person):
        return int(earlier) if earlier else None
    player = find_or_add(sql, name)
    sql.execute("REPLACE INTO seats VALUES (?, ?, ?)", [person.id, player, name_hash(person)])
    if earlier == player:
        _set_name(sql, player, name)
    elif earlier and person.name:
        _move_results(sql, earlier, player, person.id)
        if not _has_played(sql, earlier):
            _merge(sql, earlier, player)
    return player


def name_hash(person: Player) -> int:
    return zlib.crc32(f"{person.id} {person.recorded_name}".encode(errors="replace"))


def rename(sql: Connection, name: str, becomes: str) -> None:
    """If another player has the new name, the two become one."""
    player, other = find(sql, name), find(sql, becomes)
    if player and other and player != other:
        _merge(sql, player, other)
    elif player:
        _set_name(sql, player, becomes)


def forget(sql: Connection, name: str) -> None:
    """Their rounds and scores stay, with no name. Their progress goes."""
    row = {"player": find(sql, name), "initials": name[:3].upper()}
    for statement in (
        # An imported score has no player.
        """UPDATE scores SET initials = ''
            WHERE player = :player OR (player IS NULL AND initials = :initials)""",
        # An online opponent who had the same name is in `alias`.
        "UPDATE rounds SET alias = '' WHERE (x = :player OR o = :player) AND mode = 'online'",
        "DELETE FROM players WHERE id = :player",
        "DELETE FROM tallies WHERE :player IN (player, rival)",
    ):
        sql.execute(statement, row)


def _row(name: str) -> tuple[str, str, int]:
    return name_key(name), chosen(name), number_in(name)


def _set_name(sql: Connection, player: int, name: str) -> None:
    statement = "UPDATE players SET key = ?, name = ?, number = ? WHERE id = ?"
    sql.execute(statement, [*_row(name), player])


def _move_results(sql: Connection, old: int, new: int, seat: str | None = None) -> None:
    """All of them, or those of one seat."""
    for table, player, their_seat in (
        ("rounds", "x", "x_seat"),
        ("rounds", "o", "o_seat"),
        ("standings", "player", "seat"),
        ("form", "player", "seat"),
        ("seats", "player", "seat"),
    ):
        sql.execute(
            f"UPDATE {table} SET {player} = :new"
            f" WHERE {player} = :old AND (:seat IS NULL OR {their_seat} = :seat)",
            {"old": old, "new": new, "seat": seat},
        )


def _has_played(sql: Connection, player: int) -> bool:
    places = [("rounds", "x"), ("rounds", "o"), ("saves", "owner")]
    places += [(table, "player") for table in ("standings", "seats", "scores", *_PROGRESS_TABLES)]
    return any(
        sql.execute(f"SELECT 1 FROM {table} WHERE {column} = ?", [player]).fetchone()
        for table, column in places
    )


def _merge(sql: Connection, old: int, new: int) -> None:
    """Two ratings can't be added, so the one that rests on more rounds is kept."""
    _move_results(sql, old, new)
    for statement in (
        """DELETE FROM ratings WHERE (player, rules) IN (
            SELECT CASE WHEN sum(player = :old) > sum(player = :new) THEN :new ELSE :old END, rules
            FROM ratings WHERE player IN (:old, :new) GROUP BY rules)""",
        """DELETE FROM dailies WHERE player = :new AND NOT solved
            AND day IN (SELECT day FROM dailies WHERE player = :old AND solved)""",
        *(
            f"UPDATE OR IGNORE {table} SET player = :new WHERE player = :old"
            for table in ("scores", *_PROGRESS_TABLES)
        ),
        "UPDATE saves SET owner = :new WHERE owner = :old",
        """UPDATE players SET (face, sight, streak, best_streak, used) = (
            SELECT ifnull(players.face, face), max(players.sight, sight),
                max(players.streak, streak), max(players.best_streak, best_streak),
                ifnull(players.used, used)
            FROM players AS other WHERE id = :old) WHERE id = :new""",
        "DELETE FROM players WHERE id = :old",
        "DELETE FROM tallies WHERE :old IN (player, rival)",
    ):
        sql.execute(statement, {"old": old, "new": new})
