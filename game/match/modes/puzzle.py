"""A puzzle of the streak, or the day's."""

from dataclasses import replace
from datetime import date
from random import Random

from game.ai.puzzles import Goal, Puzzle, daily_puzzle, draw_puzzle
from game.engine import Side
from game.match.events import Event
from game.match.modes.mode import Command, Leave, Mode, Play
from game.match.modes.view import Card, Ending, Tone, View, standard_view
from game.match.puzzle import Attempt, AttemptState, PuzzleLog

_ENDINGS = {AttemptState.SOLVED: Ending.WON, AttemptState.FAILED: Ending.LOST}


class PuzzleMode(Mode):
    player = Side.X

    def __init__(
        self,
        log: PuzzleLog,
        seed: int | None,
        day: date | None = None,
        practice: Puzzle | None = None,
    ) -> None:
        """With no `day`, the streak's next puzzle. A second try is `practice`, and extends none."""
        self._log, self._seed, self._day = log, seed, day
        self._is_practice = practice is not None
        self._progress = log.puzzles()
        self._attempt = Attempt(practice or self._deal(), Random(seed))
        self._is_logged = False
        self.match = self._attempt.match
        self.match.listen(self._log_verdict)

    def choose(self, cell: int) -> None:
        self._attempt.choose(cell)

    def update(self, seconds: float) -> None:
        self._attempt.update(seconds)

    def view(self) -> View:
        attempt, ending = self._attempt, _ENDINGS.get(self._attempt.state)
        view = standard_view(self.match, {Side.X: "X", Side.O: "O"}, Side.X)
        tone: Side | Tone
        if ending is None:
            headline, tone = attempt.puzzle.title, Side.X
            note = "You are X. Each side's mark 1 leaves first." if view.my_turn else "O defends."
        elif ending is Ending.WON:
            headline, tone, note = "Solved", Tone.GOOD, attempt.explanation
        else:
            headline = "Not that one: watch why" if attempt.is_refuting else "Not that one"
            tone, note = Tone.ALERT, attempt.explanation
        return replace(
            view,
            headline=headline,
            tone=tone,
            note=note,
            panels=self._cards(),
            captions=("", "Practice" if self._is_practice and not self._day else ""),
            in_play=ending is None,
            my_turn=ending is None and view.my_turn,
            ending=ending,
            numbered=self.match.result is None,
            pausable=False,
        )

    def commands(self) -> list[Command]:
        state = self._attempt.state
        if state is AttemptState.PLAYING:
            return []
        again = [Command("again", "Try Again", self._again)] if state is AttemptState.FAILED else []
        if self._day:
            return [*again, Command("done", "Done", Leave)]
        return [Command("next", "Next Puzzle", self._next), *again]

    def _deal(self) -> Puzzle:
        if self._day:
            return daily_puzzle(self._day)
        # The same until it is answered, so that leaving is no way to be dealt an easier one.
        progress, seed = self._progress, date.today() if self._seed is None else self._seed
        random = Random(f"{seed} {progress.seen.total()}")
        return draw_puzzle(progress.streak, progress.seen, random)

    def _cards(self) -> tuple[Card, Card]:
        goal = "to win" if self._attempt.puzzle.goal is Goal.WIN else "to hold"
        moves = Card(Side.O, "Moves", self._attempt.moves_left, footer=goal, icon="hourglass")
        if self._day:
            return Card(
                Side.X, "Daily", self._day.day, footer=f"{self._day:%B}", icon="star"
            ), moves
        best = f"Best: {self._progress.best_streak}"
        return Card(Side.X, "Streak", self._progress.streak, footer=best, icon="star"), moves

    def _next(self) -> Play:
        return Play(PuzzleMode(self._log, self._seed))

    def _again(self) -> Play:
        return Play(PuzzleMode(self._log, self._seed, self._day, self._attempt.puzzle))

    def _log_verdict(self, _: Event) -> None:
        if self._is_logged or self._attempt.state is AttemptState.PLAYING:
            return
        self._is_logged, solved = True, self._attempt.state is AttemptState.SOLVED
        if self._day and solved:
            self._log.record_daily(self._day)
        elif not (self._day or self._is_practice):
            self._log.record_puzzle(self._attempt.puzzle, solved)
        self._progress = self._log.puzzles()
