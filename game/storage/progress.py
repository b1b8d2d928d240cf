"""What is one player's own: their ratings, puzzles and tips. A player is given by their name."""

from collections import Counter
from datetime import date
from itertools import groupby
from sqlite3 import Connection

from game.ai.puzzles import Puzzle
from game.ai.rating import RATED_RULES, START, Ratings
from game.engine import Rules
from game.match.names import name_key
from game.match.tips import Tip
from game.storage.database import Database
from game.storage.players import BY_KEY, find_or_add
from game.training.attempt import PuzzleProgress
from game.training.daily import Dailies, DailyResult

CHARTED_ROUNDS = 600  # the latest, which are all that a chart reads

_DAILIES = f"SELECT day, tries, solved, shown FROM dailies WHERE player = {BY_KEY}"


class Progress:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name, self._key = name, name_key(name)

    def ratings(self, rules: Rules) -> Ratings:
        """Rules that have no rating of their own go by Infinite's."""
        rated_as = rules if rules in RATED_RULES else Rules.INFINITE
        return self._database.read(
            lambda sql: _ratings(sql, self._name, rated_as, CHARTED_ROUNDS + 1)
        )

    def puzzles(self) -> PuzzleProgress:
        query = f"SELECT puzzle, solved FROM puzzles WHERE player = {BY_KEY} ORDER BY rowid"
        tries = self._database.rows(query, self._key)
        runs = [len(list(run)) * solved for solved, run in groupby(each[1] for each in tries)]
        seen = Counter(puzzle for puzzle, _solved in tries)
        return PuzzleProgress(runs[-1] if runs else 0, max(runs, default=0), seen)

    def record_puzzle(self, puzzle: Puzzle, solved: bool) -> None:
        self._database.write(lambda sql: add_puzzle(sql, self._name, puzzle.key, solved))

    def dailies(self) -> Dailies:
        return Dailies(
            (date.fromisoformat(day), DailyResult(tries, bool(solved), bool(shown)))
            for day, tries, solved, shown in self._database.rows(_DAILIES, self._key)
        )

    def record_daily(self, day: date, result: DailyResult) -> None:
        self._database.write(lambda sql: set_daily(sql, self._name, day, result))

    def tips(self) -> list[Tip]:
        query = f"SELECT tip FROM tips WHERE player = {BY_KEY} ORDER BY rowid"
        return [Tip(tip) for (tip,) in self._database.rows(query, self._key)]

    def record_tip(self, tip: Tip) -> None:
        self._database.write(lambda sql: add_tip(sql, self._name, tip))


def rate(sql: Connection, name: str, rules: Rules, won: bool) -> None:
    if rules in RATED_RULES:
        add_rating(sql, name, rules, _ratings(sql, name, rules, most=1).after(won).now)


def add_rating(sql: Connection, name: str, rules: Rules, rating: int) -> None:
    row = find_or_add(sql, name), rules.value, _ratings(sql, name, rules, most=1).rounds + 1, rating
    sql.execute("INSERT INTO ratings VALUES (?, ?, ?, ?)", row)


def add_puzzle(sql: Connection, name: str, puzzle: int, solved: bool) -> None:
    sql.execute("INSERT INTO puzzles VALUES (?, ?, ?)", [find_or_add(sql, name), puzzle, solved])


def daily(sql: Connection, name: str, day: date) -> DailyResult:
    row = sql.execute(f"{_DAILIES} AND day = ?", [name_key(name), day.isoformat()]).fetchone()
    return DailyResult(row[1], bool(row[2]), bool(row[3])) if row else DailyResult()


def set_daily(sql: Connection, name: str, day: date, result: DailyResult) -> None:
    """Once the day's puzzle is solved or shown, even in another copy, the rest is practice."""
    if not daily(sql, name, day).is_final:
        row = find_or_add(sql, name), day.isoformat(), *result
        sql.execute("REPLACE INTO dailies VALUES (?, ?, ?, ?, ?)", row)


def add_tip(sql: Connection, name: str, tip: Tip) -> None:
    sql.execute("INSERT INTO tips VALUES (?, ?)", [find_or_add(sql, name), tip.value])


def _ratings(sql: Connection, name: str, rules: Rules, most: int) -> Ratings:
    rows = sql.execute(
        f"""SELECT rounds, rating FROM ratings WHERE player = {BY_KEY} AND rules = ?
            ORDER BY rounds DESC LIMIT ?""",
        [name_key(name), rules.value, most],
    ).fetchall()
    past = [*(rating for _rounds, rating in rows), START][:most]
    return Ratings(tuple(reversed(past)), rounds=rows[0][0] if rows else 0)
