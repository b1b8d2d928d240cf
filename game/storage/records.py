"""What Records and `history` show. Each question reads one page, or a few totals."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import pairwise
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.events import Reason, RoundOver, places_by
from game.match.faces import Face
from game.match.match import ModeName, replay
from game.match.recording import Seating
from game.match.records import Competitor, ScoreCard, who_leads
from game.storage import rounds
from game.storage.database import Database
from game.storage.players import BY_KEY
from game.storage.progress import CHARTED_ROUNDS

TREND_POINTS = 30
_YEARS = range(1971, 3000)  # Windows can't convert other dates to local time

_ROUNDS = """SELECT date, mode, rules, rounds.level, side, moves, dealt, winner, reason, assisted,
    alias, champion, is_walkover, x_score, o_score,
    x.name, x.number, x.level, x.face, o.name, o.number, o.level, o.face
    FROM rounds LEFT JOIN players AS x ON x.id = x LEFT JOIN players AS o ON o.id = o"""
_COMPETITOR = "name, number, level, face"
_CARD = "rounds_won, rounds_lost, ties, matches_won, matches_lost"
_ROUNDS_PLAYED = "rounds_won + rounds_lost + ties"
_TOTALS = f"""SELECT player, {", ".join(f"sum({each}) AS {each}" for each in _CARD.split(", "))}
    FROM tallies GROUP BY player"""
_HAS_PLAYED = f"{_ROUNDS_PLAYED} + matches_won + matches_lost > 0"
_PEOPLE = f"FROM ({_TOTALS}) JOIN players ON id = player WHERE level IS NULL AND {_HAS_PLAYED}"
_RIVALS = f"""FROM tallies JOIN players ON id = rival
    WHERE player = {BY_KEY} AND rival != player AND {_HAS_PLAYED}"""
_BUSIEST_FIRST = f"ORDER BY {_ROUNDS_PLAYED} DESC, id LIMIT ? OFFSET ?"


class StoredRound(NamedTuple):
    when: datetime
    mode: ModeName
    rules: Rules
    level: Level | None
    side: Side | None  # the one that was played at this screen, or None for both
    notation: str
    dealt: int
    winner: Side | None
    reason: Reason
    assisted: bool
    alias: str  # what the computer, or an online opponent whom Records doesn't know, was called
    champion: Side | None  # if this round decided a match for two
    is_walkover: bool
    score: tuple[int, int]  # the match's, after this round
    players: tuple[Competitor, Competitor]

    @property
    def outcome(self) -> RoundOver:
        round_ = replay(self.notation, self.rules, self.winner, self.reason)
        return RoundOver(round_, self.winner, self.reason, self.dealt)


class StoredMatch(NamedTuple):
    id: int
    last: StoredRound
    is_decided: bool
    is_saved: bool  # it can be continued
    assisted: bool
    party: Sequence[tuple[Competitor, int, int]]  # each with their wins and place, best first
    stage: int | None  # of an arcade run
    points: int | None


class Share(NamedTuple):
    overall: float | None
    trend: list[float]


class Form(NamedTuple):
    """How well one player has played."""

    streak: int
    best_streak: int
    best_moves: Share
    slips: Share  # of Memory's picks


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def history(self) -> list[StoredRound]:
        return self._database.read(lambda sql: list(history(sql)))

    def count_people(self) -> int:
        return self._count(_PEOPLE)

    def people(self, shown: range) -> list[tuple[Competitor, ScoreCard]]:
        """Those who have played most come first."""
        return self._cards(f"{_PEOPLE} {_BUSIEST_FIRST}", len(shown), shown.start)

    def card_of(self, player: Competitor) -> ScoreCard | None:
        found = self._cards(f"{_PEOPLE} AND key = ?", player.key)
        return found[0][1] if found else None

    def count_rivals(self, player: Competitor) -> int:
        return self._count(_RIVALS, player.key)

    def rivals(self, player: Competitor, shown: range) -> list[tuple[Competitor, ScoreCard]]:
        """Each with `player`'s own results against them."""
        return self._cards(f"{_RIVALS} {_BUSIEST_FIRST}", player.key, len(shown), shown.start)

    def has_faced_the_computer(self, player: Competitor) -> bool:
        return self._count(f"{_RIVALS} AND level IS NOT NULL", player.key) > 0

    def is_you(self, player: Competitor) -> bool:
        """The first player with no name is called "You", unless they only played on the couch."""
        return player.number == 1 and self._count("FROM players WHERE number = 1 AND is_owner") > 0

    def count_matches(self) -> int:
        return self._count("FROM matches INDEXED BY played_matches WHERE last_round IS NOT NULL")

    def matches(self, shown: range) -> list[StoredMatch]:
        """The one that was played last comes first."""
        return self._database.read(partial(_matches, shown=shown))

    def rounds_of(self, match: StoredMatch) -> list[StoredRound]:
        clauses = "WHERE match = ? AND in_match ORDER BY rounds.id"
        return self._database.read(lambda sql: list(_rounds(sql, clauses, match.id)))

    def form(self, player: Competitor) -> Form:
        streaks = self._database.rows(
            f"SELECT streak, best_streak FROM players WHERE id = {BY_KEY}", player.key
        )
        latest = self._database.rows(
            f"""SELECT best_moves, moves, slips, slips + picks FROM form WHERE player = {BY_KEY}
                ORDER BY round DESC LIMIT ?""",
            player.key,
            CHARTED_ROUNDS,
        )[::-1]
        streak, best_streak = streaks[0] if streaks else (0, 0)
        best_moves, slips = _share([row[:2] for row in latest]), _share([row[2:] for row in latest])
        return Form(streak, best_streak, best_moves, slips)

    def who_leads(self, seating: Seating) -> str:
        """Between these two, in a sentence. It never waits, so a screen can ask at any frame."""
        people = [rounds.recorded_as(seating, each) for each in seating.players]
        pair = [Competitor.called(each.recorded_name if each else "") for each in people]
        if seating.level:
            pair[seating.side is Side.X] = Competitor(level=seating.level)
        x, o = pair[::-1] if seating.side is Side.O else pair
        query = f"""SELECT {_CARD} FROM tallies WHERE player != rival
            AND player = {BY_KEY}
            AND rival = (SELECT id FROM players WHERE key = ? OR level = ?)"""
        values = x.key, o.key, o.level and o.level.value
        card = self._database.peek(lambda sql: sql.execute(query, values).fetchone())
        if card is None or seating.mode is ModeName.ARCADE:
            return ""
        return who_leads(ScoreCard(*card), x, o, is_you=bool(seating.side and not x.name))

    def _count(self, clauses: str, *values: object) -> int:
        return int(self._database.rows(f"SELECT count(*) {clauses}", *values)[0][0])

    def _cards(self, clauses: str, *values: object) -> list[tuple[Competitor, ScoreCard]]:
        rows = self._database.rows(f"SELECT {_COMPETITOR}, {_CARD} {clauses}", *values)
        return [(_competitor(*row[:4]), ScoreCard(*row[4:])) for row in rows]


def history(sql: Connection) -> Iterator[StoredRound]:
    """Every round, oldest first."""
    return _rounds(sql, "WHERE in_history ORDER BY rounds.id")


def local_time(text: str) -> datetime:
    """A date from a clock that was far out becomes the nearest usable one."""
    when = datetime.fromisoformat(text)
    if when.year not in _YEARS:
        when = datetime(min(max(when.year, _YEARS[0]), _YEARS[-1]), 1, 1)
    return when.astimezone()


def _competitor(name: str | None, number: int | None, level: str, face: str) -> Competitor:
    return Competitor(
        name or "", number or 0, Level(level) if level else None, Face(face) if face else None
    )


def _rounds(sql: Connection, clauses: str, *values: object) -> Iterator[StoredRound]:
    for date, *row in sql.execute(f"{_ROUNDS} {clauses}", values):
        plain, score, x, o = row[:12], row[12:14], row[14:18], row[18:]
        fields = local_time(date), *plain, score, (_competitor(*x), _competitor(*o))
        yield msgspec.convert(fields, StoredRound, strict=False)


def _matches(sql: Connection, shown: range) -> list[StoredMatch]:
    rows = sql.execute(
        """SELECT id, last_round, is_decided, key IN (SELECT match FROM saves),
            EXISTS (SELECT 1 FROM rounds WHERE match = matches.id AND assisted AND in_match),
            stage, points
            FROM matches INDEXED BY played_matches WHERE last_round IS NOT NULL
            ORDER BY last_round DESC LIMIT ? OFFSET ?""",
        [len(shown), shown.start],
    )
    matches = []
    for id_, last, is_decided, is_saved, assisted, stage, points in rows.fetchall():
        (round_,) = _rounds(sql, "WHERE rounds.id = ?", last)
        flags = bool(is_decided), bool(is_saved), bool(assisted)
        matches.append(StoredMatch(id_, round_, *flags, _party(sql, id_), stage, points))
    return matches


def _party(sql: Connection, match: int) -> list[tuple[Competitor, int, int]]:
    """As it ended, or else by the rounds won so far."""
    rows = sql.execute(
        f"""SELECT wins, place, {_COMPETITOR} FROM standings LEFT JOIN players ON id = player
            WHERE match = ? ORDER BY CASE WHEN place IS NULL THEN -wins END, rank""",
        [match],
    ).fetchall()
    so_far = places_by([-wins for wins, *_ in rows])
    return [
        (_competitor(*who), wins, place_so_far if place is None else place)
        for (wins, place, *who), place_so_far in zip(rows, so_far, strict=True)
    ]


def _share(counts: list[tuple[int, int]]) -> Share:
    """Of each round's part and whole, oldest first."""
    counted = [(min(part, whole), whole) for part, whole in counts if whole]

    def between(start: int, end: int) -> float:
        parts, wholes = zip(*counted[start:end], strict=True)
        return float(sum(parts) / sum(wholes))

    edges = sorted({len(counted) * point // TREND_POINTS for point in range(TREND_POINTS + 1)})
    trend = [between(start, end) for start, end in pairwise(edges)]
    return Share(between(0, len(counted)) if counted else None, trend)
