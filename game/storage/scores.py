"""The arcade's scores, and the starts that have been dealt. Both are shared by everyone here."""

from collections import Counter
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from game.ai.deals import Deal

PLACES = 10


class HighScore(NamedTuple):
    initials: str
    score: int
    stage: int
    day: date
    won: bool = False  # the last stage was cleared
    run: str | None = None


def top_ten(sql: Connection) -> list[HighScore]:
    """Best first. Of equal scores, the earlier ranks higher."""
    rows = sql.execute(
        "SELECT initials, score, stage, date, won, run FROM scores"
        " ORDER BY score DESC, rowid LIMIT ?",
        [PLACES],
    )
    return [
        HighScore(initials, score, stage, date.fromisoformat(day), bool(won), run)
        for initials, score, stage, day, won, run in rows
    ]


def qualifies(score: int, best: list[HighScore]) -> bool:
    return score > 0 and sum(entry.score >= score for entry in best) < PLACES


def add_score(sql: Connection, player: int | None, entry: HighScore) -> None:
    """A run is listed once, with its best score: two copies of the game may each have ended it."""
    sql.execute("DELETE FROM scores WHERE run = ? AND score < ?", [entry.run, entry.score])
    sql.execute(
        "INSERT OR IGNORE INTO scores"
        " VALUES (:run, :player, :initials, :score, :stage, :day, :won)",
        entry._asdict() | {"player": player, "day": entry.day.isoformat()},
    )


def deals(sql: Connection) -> list[Deal]:
    """Each as often as it was dealt."""
    rows = sql.execute("SELECT cells, times FROM deals")
    return list(Counter({tuple(map(int, cells)): times for cells, times in rows}).elements())


def add_deal(sql: Connection, deal: Deal) -> None:
    sql.execute(
        "INSERT INTO deals VALUES (?, 1) ON CONFLICT (cells) DO UPDATE SET times = times + 1",
        ["".join(map(str, deal))],
    )
