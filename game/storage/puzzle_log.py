"""puzzles.jsonl: each attempt at a streak puzzle, and each daily puzzle solved."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

import msgspec

from game.match.puzzle import PuzzleProgress
from game.storage import fields
from game.storage.fields import Count, Fields


class _Attempt(msgspec.Struct):
    puzzle: Count
    solved: bool


class _Daily(msgspec.Struct):
    daily: str


def decode_puzzle(line: Fields) -> _Attempt | date:
    if "daily" in line:
        return fields.moment(fields.convert(line, _Daily).daily).date()
    return fields.convert(line, _Attempt)


def add_up_puzzles(entries: Iterable[_Attempt | date]) -> PuzzleProgress:
    seen: Counter[int] = Counter()
    days: set[date] = set()
    streak = best_streak = 0
    for entry in entries:
        if isinstance(entry, date):
            days.add(entry)
        else:
            seen[entry.puzzle] += 1
            streak = streak + 1 if entry.solved else 0
            best_streak = max(best_streak, streak)
    return PuzzleProgress(streak, best_streak, seen, frozenset(days))
