"""scores.jsonl has each arcade score that was entered, puzzles.jsonl each puzzle tried,
deals.jsonl each start that was dealt, ratings.jsonl each round that was rated, and tips.jsonl
each round in which a tip was shown.
"""

import datetime
from collections import Counter, defaultdict
from datetime import date
from typing import Annotated

import msgspec

from game.ai.deals import Deal
from game.ai.puzzles import Puzzle
from game.ai.rating import HIGHEST, LOWEST, RATED_RULES, START, Ratings
from game.engine import Rules
from game.match.daily import Dailies, DailyEntry
from game.match.match import MAX_COUNT, Count
from game.match.names import clean_name
from game.match.puzzle import PuzzleProgress
from game.match.records.stored_round import moment
from game.match.tips import Tip
from game.storage import fields
from game.storage.fields import Fields
from game.storage.folder import Folder
from game.storage.json_lines import JsonLines

PLACES = 10


class HighScore(msgspec.Struct):
    initials: str
    score: Count
    stage: Annotated[int, msgspec.Meta(ge=1, le=MAX_COUNT)]
    date: datetime.date  # from Python 3.14, a bare `date` here would mean this field
    won: bool = False  # the last stage was cleared
    run_id: str = ""


class _Attempt(msgspec.Struct):
    puzzle: Count
    solved: bool


class _Daily(msgspec.Struct):
    daily: str
    result: DailyEntry | None = None


class _Dealt(msgspec.Struct):
    deal: Deal


class _Rated(msgspec.Struct):
    rules: Rules
    rating: Annotated[int, msgspec.Meta(ge=LOWEST, le=HIGHEST)]  # after the round
    round_id: str = ""


class _Scores:
    """A run is listed once, with its best score: two copies of the game may each have ended it."""

    def __init__(self) -> None:
        self.by_run: dict[str | int, HighScore] = {}

    def add(self, line: Fields) -> None:
        entry = fields.convert(line | {"date": moment(str(line.get("date"))).date()}, HighScore)
        entry.initials = clean_name(entry.initials)[:3]
        run = entry.run_id or len(self.by_run)
        if run not in self.by_run or entry.score > self.by_run[run].score:
            self.by_run.pop(run, None)
            self.by_run[run] = entry

    def ranked(self) -> list[HighScore]:
        """Best first. Of equal scores, the earlier ranks higher."""
        return sorted(self.by_run.values(), key=lambda entry: -entry.score)


class _Puzzles:
    def __init__(self) -> None:
        self.seen: Counter[int] = Counter()
        self.days: list[tuple[date, DailyEntry]] = []
        self.streak = self.best_streak = 0

    def add(self, line: Fields) -> None:
        if "daily" in line:
            day = fields.convert(line, _Daily)
            self.days.append((moment(day.daily).date(), day.result or DailyEntry.SOLVED_UNCOUNTED))
        else:
            attempt = fields.convert(line, _Attempt)
            self.seen[attempt.puzzle] += 1
            self.streak = self.streak + 1 if attempt.solved else 0
            self.best_streak = max(self.best_streak, self.streak)


class _Deals(Counter[Deal]):
    def add(self, line: Fields) -> None:
        self[fields.convert(line, _Dealt).deal] += 1


class _Taught(msgspec.Struct):
    tip: Tip


class _Tips(list[Tip]):
    def add(self, line: Fields) -> None:
        self.append(fields.convert(line, _Taught).tip)


class _RatedRounds:
    def __init__(self) -> None:
        self.past: dict[Rules, list[int]] = defaultdict(lambda: [START])
        self.ids: set[str] = set()

    def add(self, line: Fields) -> None:
        rated = fields.convert(line, _Rated)
        self.past[rated.rules].append(rated.rating)
        self.ids.add(rated.round_id)


class Progress:
    """Each answer includes what another copy of the game has added."""

    def __init__(self, folder: Folder) -> None:
        self.scores_file = JsonLines(folder, "scores.jsonl", _Scores)
        self.puzzles_file = JsonLines(folder, "puzzles.jsonl", _Puzzles)
        self.deals_file = JsonLines(folder, "deals.jsonl", _Deals)
        self.ratings_file = JsonLines(folder, "ratings.jsonl", _RatedRounds)
        self.tips_file = JsonLines(folder, "tips.jsonl", _Tips)

    def top_ten(self) -> list[HighScore]:
        return self.scores_file.total().ranked()[:PLACES]

    def qualifies(self, score: int) -> bool:
        return score > 0 and self._rank_of(score) < PLACES

    def score_of(self, run_id: str) -> HighScore | None:
        return self.scores_file.total().by_run.get(run_id)

    def add_high_score(
        self, initials: str, score: int, stage: int, won: bool = False, run_id: str = ""
    ) -> int:
        """Returns the run's rank, from 0. That is 10 or more if it did not qualify."""
        if (listed := self.score_of(run_id)) and listed.score >= score:
            return self.scores_file.total().ranked().index(listed)
        rank = self._rank_of(score)
        entry = HighScore(initials, score, stage, date.today(), won, run_id)
        self.scores_file.append(msgspec.to_builtins(entry))
        return rank

    def puzzles(self) -> PuzzleProgress:
        tried = self.puzzles_file.total()
        seen, dailies = tried.seen.copy(), Dailies(tried.days)
        return PuzzleProgress(tried.streak, tried.best_streak, seen, dailies)

    def record_puzzle(self, puzzle: Puzzle, solved: bool) -> None:
        self.puzzles_file.append({"puzzle": puzzle.key, "solved": solved})

    def record_daily(self, day: date, entry: DailyEntry) -> None:
        """Once the day's puzzle is solved or shown, the rest is practice and is not kept."""
        if not self.puzzles().dailies.on(day).is_final:
            self.puzzles_file.append({"daily": day.isoformat(), "result": entry.value})

    def deals(self) -> Counter[Deal]:
        """How often each start has been dealt."""
        return self.deals_file.total()

    def record_deal(self, deal: Deal) -> None:
        self.deals_file.append({"deal": deal})

    def tips(self) -> list[Tip]:
        return self.tips_file.total()

    def record_tip(self, tip: Tip) -> None:
        self.tips_file.append({"tip": tip.value})

    def ratings(self, rules: Rules) -> Ratings:
        """Rules that have no rating of their own go by Infinite's."""
        rated_as = rules if rules in RATED_RULES else Rules.INFINITE
        return Ratings(tuple(self.ratings_file.total().past[rated_as]))

    def rate_round(self, rules: Rules, won: bool, round_id: str) -> None:
        """A round is rated once, however often it ends."""
        if rules in RATED_RULES and round_id not in self.ratings_file.total().ids:
            rating = self.ratings(rules).after(won).now
            self.ratings_file.append(msgspec.to_builtins(_Rated(rules, rating, round_id)))

    def _rank_of(self, score: int) -> int:
        return sum(entry.score >= score for entry in self.top_ten())
