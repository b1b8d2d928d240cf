"""One attempt at a puzzle, played out on an ordinary match. The player is X."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from random import Random
from typing import Protocol

from game.ai.opponent import Level, Opponent, best_moves
from game.ai.puzzles import Goal, Puzzle
from game.engine import Outcome, Rules, Side, Verdict, evaluate
from game.i18n import N_, NN_
from game.match.events import Event, Moved
from game.match.match import Match, Refusal, Refused, Snapshot
from game.match.referee import Referee
from game.training.daily import Dailies, DailyResult

REFUTATION_SECONDS = 0.7  # between the moves that show why a move was wrong
ESCAPE_PLIES = 5  # the most that is shown of a refutation that doesn't end in O's line


@dataclass(frozen=True)
class PuzzleProgress:
    streak: int
    best_streak: int
    seen: Counter[int]  # how often each `Puzzle.key` has been tried

    def after(self, puzzle: Puzzle, solved: bool) -> "PuzzleProgress":
        streak = self.streak + 1 if solved else 0
        return PuzzleProgress(
            streak, max(streak, self.best_streak), self.seen + Counter([puzzle.key])
        )


class PuzzleLog(Protocol):
    """Where one player's attempts are kept."""

    def puzzles(self) -> PuzzleProgress: ...

    def record_puzzle(self, puzzle: Puzzle, solved: bool) -> None: ...

    def dailies(self) -> Dailies: ...

    def record_daily(self, day: date, result: DailyResult) -> None: ...


class AttemptState(Enum):
    PLAYING = auto()
    SOLVED = auto()
    FAILED = auto()


class Attempt:
    """It hears the match first, so its state is already right when other listeners hear."""

    def __init__(
        self,
        puzzle: Puzzle,
        random: Random,
        guided: bool = False,
        ended: Callable[[bool], object] = lambda solved: None,
    ) -> None:
        """A `guided` attempt is the answer: it takes only the move that it points out."""
        self.puzzle = puzzle
        self.guided = guided
        self._ended = ended
        self.state = AttemptState.PLAYING
        self.moves_left = puzzle.moves
        self.explanation = ""
        self.match = Match(Rules.INFINITE)
        self.match.restore(Snapshot(puzzle.round))
        self.match.listen(self._hear)
        self._computer = Opponent(Level.PERFECT, random)
        self.referee = Referee(self.match, {Side.O: self._computer})
        self._plies_to_show = 0
        self._waited = 0.0

    @property
    def is_refuting(self) -> bool:
        """Whether the answer to a wrong move is still playing itself out."""
        return self._plies_to_show > 0 and self.match.result is None

    @property
    def answer(self) -> int | None:
        """The move to point out. Nothing else gives it away, not even the reason for a failure."""
        if self.guided and self.referee.person_to_move:
            return best_moves(self.match.position)[0]
        return None

    def choose(self, cell: int) -> None:
        """The player points at a cell. Raises `Refused`."""
        if self.state is not AttemptState.PLAYING:
            raise Refused(Refusal.ROUND_OVER)
        if self.answer not in (None, cell) and cell in self.match.position.legal_moves:
            raise Refused(Refusal.OFF_SCRIPT)
        self.referee.choose(cell)

    def update(self, seconds: float) -> None:
        if self.state is AttemptState.PLAYING:
            self.referee.update(seconds)
        elif self.is_refuting:
            self._waited += seconds
            if self._waited >= REFUTATION_SECONDS:
                self._waited = 0.0
                self._plies_to_show -= 1
                self.match.play(self.match.to_move, self._computer.choose(self.match.position))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Moved) and event.side is Side.X and self.state is AttemptState.PLAYING:
            self.moves_left -= 1
            self._judge(reply=evaluate(self.match.position))

    def _judge(self, reply: Verdict) -> None:
        """`reply` is O's verdict after the player's move, so a loss is good news."""
        distance = reply.own_moves or 0
        if reply.outcome is Outcome.WIN:
            why = NN_(
                "That lets O win in {count} move.", "That lets O win in {count} moves.", distance
            )
            self._fail(why if distance > 1 else N_("That lets O win."), plies=reply.plies or 0)
        elif self.puzzle.goal is Goal.HOLD:
            self._end(AttemptState.SOLVED, N_("That stops O. Every other move loses."))
        elif reply.outcome is Outcome.DRAW:
            self._fail(N_("That lets O escape."), plies=ESCAPE_PLIES)
        elif distance > self.moves_left:
            self._fail(
                NN_(
                    "Too slow: that takes {count} move to win.",
                    "Too slow: that takes {count} moves to win.",
                    distance + 1,
                ),
                plies=min(ESCAPE_PLIES, 2 * self.moves_left + 1),
            )
        elif distance == 0:
            won = (
                N_("That makes three in a row.")
                if self.puzzle.moves == 1
                else N_("O had no way to stop it.")
            )
            self._end(AttemptState.SOLVED, won)

    def _fail(self, why: str, plies: int) -> None:
        self._plies_to_show = plies
        self._end(AttemptState.FAILED, why)

    def _end(self, state: AttemptState, explanation: str) -> None:
        self.state, self.explanation = state, explanation
        self.referee.computers = dict.fromkeys(Side, self._computer)  # no turn is the player's now
        self._ended(state is AttemptState.SOLVED)
