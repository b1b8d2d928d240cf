"""What a player has achieved outside matches: arcade scores and puzzles."""

from datetime import date
from pathlib import Path

from game.ai.puzzles import Puzzle
from game.match.puzzle import PuzzleProgress
from game.storage.high_scores import PLACES, HighScore, decode_score
from game.storage.json_lines import JsonLines
from game.storage.notices import Notices
from game.storage.puzzle_log import add_up_puzzles, decode_puzzle


class Progress:
    """Each question reads its file anew, since another copy of the game may have added to it."""

    def __init__(self, data_dir: Path, notices: Notices) -> None:
        self._scores = JsonLines(data_dir / "scores.jsonl", notices)
        self._puzzles = JsonLines(data_dir / "puzzles.jsonl", notices)

    def top_ten(self) -> list[HighScore]:
        """Best first. Of equal scores, the earlier ranks higher."""
        return sorted(self._scores.read(decode_score), key=lambda entry: -entry.score)[:PLACES]

    def qualifies(self, score: int) -> bool:
        return score > 0 and self._rank_of(score) < PLACES

    def add_high_score(self, initials: str, score: int, stage: int) -> int:
        """Returns its rank, from 0. That is 10 if the score did not qualify."""
        rank, today = self._rank_of(score), date.today().isoformat()
        self._scores.append({"date": today, "initials": initials, "score": score, "stage": stage})
        return rank

    def puzzles(self) -> PuzzleProgress:
        return add_up_puzzles(self._puzzles.read(decode_puzzle))

    def record_puzzle(self, puzzle: Puzzle, solved: bool) -> None:
        self._puzzles.append({"puzzle": puzzle.key, "solved": solved})

    def record_daily(self, day: date) -> None:
        """Notes that the day's puzzle has been solved."""
        if not self.puzzles().daily_solved(day):
            self._puzzles.append({"daily": day.isoformat()})

    def flush(self) -> None:
        self._scores.flush()
        self._puzzles.flush()

    def _rank_of(self, score: int) -> int:
        return sum(entry.score >= score for entry in self.top_ten())
