"""What is one player's own: their ratings, puzzles and tips."""

from collections import Counter
from datetime import date
from itertools import groupby
from sqlite3 import Connection

from game.ai.puzzles import Puzzle
from game.ai.rating import RATED_RULES, START, Ratings
from game.engine import Rules
from game.match.tips import Tip
from game.storage import players
from game.storage.database import Database
from game.training.attempt import PuzzleProgress
from game.training.daily import Dailies, DailyResult

CHARTED_ROUNDS = 600  # the latest, which are all that a chart reads


class Progress:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

    def ratings(self, rules: Rules) -> Ratings:
        """Rules that have no rating of their own go by Infinite's."""
        rated_as = rules if rules in RATED_RULES else Rules.INFINITE
        return self._database.read(
            lambda sql: _ratings(sql, self._id(sql), rated_as, CHARTED_ROUNDS + 1)
        )

    def puzzles(self) -> PuzzleProgress:
        tries = self._rows("puzzle, solved", "puzzles", order="rowid")
        runs = [len(list(run)) * solved for solved, run in groupby(each[1] for each in tries)]
        seen = Counter(puzzle for puzzle, _solved in tries)
        return PuzzleProgress(runs[-1] if runs else 0, max(runs, default=0), seen)

    def record_puzzle(self, puzzle: Puzzle, solved: bool) -> None:
        self._database.write(lambda sql: add_puzzle(sql, self._own_id(sql), puzzle.key, solved))

    def dailies(self) -> Dailies:
        return self._database.read(lambda sql: _dailies(sql, self._id(sql)))

    def record_daily(self, day: date, result: DailyResult) -> None:
        self._database.write(lambda sql: set_daily(sql, self._own_id(sql), day, result))

    def tips(self) -> list[Tip]:
        return [Tip(tip) for (tip,) in self._rows("tip", "tips", order="rowid")]

    def record_tip(self, tip: Tip) -> None:
        self._database.write(lambda sql: add_tip(sql, self._own_id(sql), tip))

    def _id(self, sql: Connection) -> int | None:
        return players.find(sql, self._name)

    def _own_id(self, sql: Connection) -> int:
        return players.find_or_add(sql, self._name)

    def _rows(self, columns: str, table: str, order: str) -> list[tuple[int, ...]]:
        query = f"SELECT {columns} FROM {table} WHERE player = ? ORDER BY {order}"
        return self._database.read(lambda sql: sql.execute(query, [self._id(sql)]).fetchall())


def rate(sql: Connection, player: int, rules: Rules, won: bool) -> None:
    if rules in RATED_RULES:
        add_rating(sql, player, rules, _ratings(sql, player, rules, most=1).after(won).now)


def add_rating(sql: Connection, player: int, rules: Rules, rating: int) -> None:
    sql.execute(
        """INSERT INTO ratings SELECT :player, :rules, ifnull(max(rounds), 0) + 1, :rating
            FROM ratings WHERE player = :player AND rules = :rules""",
        {"player": player, "rules": rules.value, "rating": rating},
    )


def add_puzzle(sql: Connection, player: int, puzzle: int, solved: bool) -> None:
    sql.execute("INSERT INTO puzzles VALUES (?, ?, ?)", [player, puzzle, solved])


def daily(sql: Connection, player: int, day: date) -> DailyResult:
    query = "SELECT tries, solved, shown FROM dailies WHERE player = ? AND day = ?"
    tries, solved, shown = sql.execute(query, [player, day.isoformat()]).fetchone() or (0, 0, 0)
    return DailyResult(tries, bool(solved), bool(shown))


def set_daily(sql: Connection, player: int, day: date, result: DailyResult) -> None:
    """Once the day's puzzle is solved or shown, even in another copy, the rest is practice."""
    if not daily(sql, player, day).is_final:
        row = player, day.isoformat(), *result
        sql.execute("REPLACE INTO dailies VALUES (?, ?, ?, ?, ?)", row)


def add_tip(sql: Connection, player: int, tip: Tip) -> None:
    sql.execute("INSERT INTO tips VALUES (?, ?)", [player, tip.value])


def _dailies(sql: Connection, player: int | None) -> Dailies:
    rows = sql.execute("SELECT day, tries, solved, shown FROM dailies WHERE player = ?", [player])
    return Dailies(
        (date.fromisoformat(day), DailyResult(tries, bool(solved), bool(shown)))
        for day, tries, solved, shown in rows
    )


def _ratings(sql: Connection, player: int | None, rules: Rules, most: int) -> Ratings:
    rows = sql.execute(
        """SELECT rounds, rating FROM ratings WHERE player = ? AND rules = ?
            ORDER BY rounds DESC LIMIT ?""",
        [player, rules.value, most],
    ).fetchall()
    past = [*(rating for _rounds, rating in rows), START][:most]
    return Ratings(tuple(reversed(past)), rounds=rows[0][0] if rows else 0)
