"""scores.jsonl has each arcade score that was entered, puzzles.jsonl each puzzle tried,
deals.jsonl each start that was dealt, and ratings.jsonl each round that was rated.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from game.ai.deals import Deal
from game.ai.puzzles import Puzzle
from game.ai.rating import HIGHEST, LOWEST, RATED_RULES, START, Ratings
from game.engine import Rules
from game.match.daily import Dailies, DailyEntry
from game.match.names import clean_name
from game.match.puzzle import PuzzleProgress
from game.storage import fields
from game.storage.fields import Count, Fields
from game.storage.json_lines import JsonLines
from game.storage.notices import Notices

PLACES = 10


class HighScore(msgspec.Struct):
    initials: str
    score: Count
    stage: Annotated[int, msgspec.Meta(ge=1, le=fields.MAX_COUNT)]
    date: date


class _Attempt(msgspec.Struct):
    puzzle: Count
    solved: bool


class _Daily(msgspec.Struct):
    result: DailyEntry | None = None


class _Dealt(msgspec.Struct):
    deal: Deal


class _Rated(msgspec.Struct):
    rules: Rules
    rating: Annotated[int, msgspec.Meta(ge=LOWEST, le=HIGHEST)]  # after the round
    round_id: str = ""


class Progress:
    """Each question reads its file anew, since another copy of the game may have added to it."""

    def __init__(self, data_dir: Path, notices: Notices) -> None:
        self._scores = JsonLines(data_dir / "scores.jsonl", notices)
        self._puzzles = JsonLines(data_dir / "puzzles.jsonl", notices)
        self._deals = JsonLines(data_dir / "deals.jsonl", notices)
        self._ratings = JsonLines(data_dir / "ratings.jsonl", notices)

    def top_ten(self) -> list[HighScore]:
        """Best first. Of equal scores, the earlier ranks higher."""
        return sorted(self._scores.read(_decode_score), key=lambda entry: -entry.score)[:PLACES]

    def qualifies(self, score: int) -> bool:
        return score > 0 and self._rank_of(score) < PLACES

    def add_high_score(self, initials: str, score: int, stage: int) -> int:
        """Returns its rank, from 0. That is 10 if the score did not qualify."""
        rank = self._rank_of(score)
        self._scores.append(msgspec.to_builtins(HighScore(initials, score, stage, date.today())))
        return rank

    def puzzles(self) -> PuzzleProgress:
        seen: Counter[int] = Counter()
        days: list[tuple[date, DailyEntry]] = []
        streak = best_streak = 0
        for entry in self._puzzles.read(_decode_puzzle):
            if isinstance(entry, tuple):
                days.append(entry)
            else:
                seen[entry.puzzle] += 1
                streak = streak + 1 if entry.solved else 0
                best_streak = max(best_streak, streak)
        return PuzzleProgress(streak, best_streak, seen, Dailies(days))

    def record_puzzle(self, puzzle: Puzzle, solved: bool) -> None:
        self._puzzles.append({"puzzle": puzzle.key, "solved": solved})

    def record_daily(self, day: date, entry: DailyEntry) -> None:
        """Once the day's puzzle is solved or shown, the rest is practice and is not kept."""
        if not self.puzzles().dailies.on(day).is_final:
            self._puzzles.append({"daily": day.isoformat(), "result": entry.value})

    def deals(self) -> Iterator[Deal]:
        """The starts that have been dealt."""
        return self._deals.read(lambda line: fields.convert(line, _Dealt).deal)

    def record_deal(self, deal: Deal) -> None:
        self._deals.append({"deal": deal})

    def ratings(self, rules: Rules) -> Ratings:
        """Rules that have no rating of their own go by Infinite's."""
        return _ratings_in(self._rated(rules if rules in RATED_RULES else Rules.INFINITE))

    def rate_round(self, rules: Rules, won: bool, round_id: str) -> None:
        """A round counts once, even if a kill lets it be resumed and ended again."""
        rated = self._rated(rules)
        if rules in RATED_RULES and all(each.round_id != round_id for each in rated):
            rating = _ratings_in(rated).after(won).now
            self._ratings.append(msgspec.to_builtins(_Rated(rules, rating, round_id)))

    def flush(self) -> None:
        self._ratings.flush()
        self._deals.flush()
        self._scores.flush()
        self._puzzles.flush()

    def _rank_of(self, score: int) -> int:
        return sum(entry.score >= score for entry in self.top_ten())

    def _rated(self, rules: Rules) -> list[_Rated]:
        lines = self._ratings.read(lambda line: fields.convert(line, _Rated))
        return [each for each in lines if each.rules is rules]


def _ratings_in(rated: list[_Rated]) -> Ratings:
    return Ratings((START, *(each.rating for each in rated)))


def _decode_score(line: Fields) -> HighScore:
    entry = fields.convert(line | {"date": fields.moment(line.get("date")).date()}, HighScore)
    entry.initials = clean_name(entry.initials)[:3]
    return entry


def _decode_puzzle(line: Fields) -> _Attempt | tuple[date, DailyEntry]:
    if "daily" in line:
        entry = fields.convert(line, _Daily).result or DailyEntry.SOLVED_UNCOUNTED
        return fields.moment(line["daily"]).date(), entry
    return fields.convert(line, _Attempt)
