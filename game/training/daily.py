"""How the daily puzzles have gone: each day's tries, the days in a row, and a result to share."""

import ctypes
import sys
import time
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from game.ai.puzzles import daily_puzzle
from game.i18n import _, ngettext

_MOST_SIGNS = 10


def local_date() -> date:
    """Today's date. The C library would otherwise keep the time zone that the game started in."""
    if sys.platform == "win32":
        ctypes.cdll.ucrtbase._tzset()
    else:
        time.tzset()
    return date.today()


class DailyResult(NamedTuple):
    tries: int = 0  # that are over, the one that solved it included; 0 if they were not counted
    solved: bool = False
    shown: bool = False

    @property
    def is_final(self) -> bool:
        """Any more tries are practice."""
        return self.solved or self.shown

    @property
    def verdict(self) -> str:
        tries = self.tries
        if self.solved and not tries:
            return _("Solved")
        if self.solved:
            # Translators: a try is one attempt at the daily puzzle.
            return ngettext("Solved in {count:,} try", "Solved in {count:,} tries", tries)
        if self.shown:
            return ngettext("Given up after {count:,} try", "Given up after {count:,} tries", tries)
        return ngettext("{count:,} try so far", "{count:,} tries so far", tries)

    def after(self, solved: bool) -> "DailyResult":
        """One more try."""
        return self if self.is_final else DailyResult(self.tries + 1, solved)

    def given_up(self) -> "DailyResult":
        return self if self.is_final else self._replace(shown=True)


class Dailies:
    def __init__(self, results: Iterable[tuple[date, DailyResult]] = ()) -> None:
        # By ordinal, which has no first or last day.
        self._results = {day.toordinal(): result for day, result in results}

    def set(self, day: date, result: DailyResult) -> None:
        self._results[day.toordinal()] = result

    def on(self, day: date) -> DailyResult:
        return self._results.get(day.toordinal(), DailyResult())

    def days_in_a_row(self, today: date) -> int:
        """Up to today or, while today's puzzle can still be solved, up to yesterday."""
        last = today.toordinal() - (not self.on(today).is_final)
        days = 0
        while self._results.get(last - days, DailyResult()).solved:
            days += 1
        return days

    def to_share(self, day: date) -> str:
        """It names no cell, and shows no board."""
        result, days = self.on(day), self.days_in_a_row(day)
        signs = ("❌" * (result.tries - result.solved) + "✅" * result.solved)[-_MOST_SIGNS:]
        lines = [
            f"Tic Tac Toe Infinite, {day.isoformat()}: {daily_puzzle(day).title}",
            f"{signs} {result.verdict}".strip(),
        ]
        if days > 1:
            lines.append(ngettext("{count:,} day in a row", "{count:,} days in a row", days))
        return "\n".join(lines)
