"""The two ways to play puzzles: the streak, and the day's."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random

from game.ai.puzzles import Goal, Puzzle, daily_puzzle, draw_puzzle
from game.engine import Side
from game.i18n import N_, _, day_and_month, pgettext
from game.match.modes.mode import Command, CommandId, Mode, News, Question, Request
from game.match.modes.requests import CopyText, Leave, Play
from game.match.modes.standard import MARKS, standard_view
from game.match.modes.view import Card, Ending, Tone, View
from game.training.attempt import Attempt, AttemptState, PuzzleLog, PuzzleProgress
from game.training.daily import local_date

_ENDINGS = {AttemptState.SOLVED: Ending.WON, AttemptState.FAILED: Ending.LOST}
_TASKS = {
    Goal.WIN: N_("You are X. The marks numbered 1 vanish first."),
    Goal.HOLD: N_("You are X, and only one move is safe. The marks numbered 1 vanish first."),
}
_GIVE_UP = Question(N_("Show the answer?"), N_("Your days in a row will go back to 0."))


def next_in_streak(progress: PuzzleProgress, seed: int | None) -> Puzzle:
    """The same until it is answered, so that leaving is no way to be dealt an easier one."""
    random = Random(f"{local_date() if seed is None else seed} {progress.seen.total()}")
    return draw_puzzle(progress.streak, progress.seen, random)


class StreakMode(Mode):
    player = Side.X

    def __init__(
        self, log: PuzzleLog, seed: int | None, practice: Puzzle | None = None, guided: bool = False
    ) -> None:
        """A puzzle that was failed can be played again as `practice`, which extends no streak."""
        self._log, self._seed = log, seed
        self._is_practice = practice is not None
        self._progress = log.puzzles()
        puzzle = practice or next_in_streak(self._progress, seed)
        self._attempt = Attempt(puzzle, Random(seed), guided, self._record)
        self.match = self._attempt.match

    def choose(self, cell: int) -> None:
        self._attempt.choose(cell)

    def update(self, seconds: float) -> None:
        self._attempt.update(seconds)

    def view(self) -> View:
        # Translators: the longest streak.
        best = _("Best: {best}", best=self._progress.best_streak)
        # Translators: puzzles solved in a row. A card's title: about 14 letters.
        streak = Card(Side.X, _("Streak"), self._progress.streak, footer=best, icon="star")
        return _view(self._attempt, streak, ("", _("Practice") if self._is_practice else ""))

    def commands(self) -> list[Command]:
        if self._attempt.state is AttemptState.PLAYING:
            return []
        commands = [Command(CommandId.NEXT, _("Next Puzzle"), partial(self._play, None))]
        if self._attempt.state is AttemptState.FAILED:
            again = partial(self._play, self._attempt.puzzle)
            commands.append(Command(CommandId.AGAIN, _("Try Again"), again))
            commands.append(
                Command(CommandId.ANSWER, _("Show Answer"), partial(again, guided=True))
            )
        return commands

    def _play(self, practice: Puzzle | None, guided: bool = False) -> Play:
        return Play(StreakMode(self._log, self._seed, practice, guided))

    def _record(self, solved: bool) -> None:
        if not self._is_practice:
            self._log.record_puzzle(self._attempt.puzzle, solved)
            self._progress = self._progress.after(self._attempt.puzzle, solved)


class DailyMode(Mode):
    """Always today's, except that a try which is under way at midnight counts for its own day."""

    player = Side.X

    def __init__(
        self, log: PuzzleLog, today: Callable[[], date] = local_date, guided: bool = False
    ) -> None:
        self._log, self._today, self._day = log, today, today()
        self._dailies = log.dailies()
        self._before = self._dailies.on(self._day)
        defence = Random(self._day.toordinal())  # the same for everyone, and at each try
        self._attempt = Attempt(daily_puzzle(self._day), defence, guided, self._record)
        self.match = self._attempt.match

    def choose(self, cell: int) -> None:
        self._attempt.choose(cell)

    def update(self, seconds: float) -> list[News | Request]:
        self._attempt.update(seconds)
        if self.match.round == self._attempt.puzzle.round and self._is_outdated:
            return [News(N_("A new day, and a new puzzle."), on_board=True), self._again()]
        return []

    def view(self) -> View:
        day, result = self._day, self._dailies.on(self._day)
        days = Card(Side.X, _("Days in a row"), self._dailies.days_in_a_row(day), icon="star")
        attempt = (
            result.verdict
            if self._before.is_final
            # Translators: a noun: "attempt number 2".
            else pgettext("attempt", "Try {number:,}", number=self._before.tries + 1)
        )
        view = _view(self._attempt, days, (day_and_month(day), attempt))
        if result.solved and not self._before.is_final:
            return replace(view, headline=result.verdict)
        return view

    def commands(self) -> list[Command]:
        state, result = self._attempt.state, self._dailies.on(self._day)
        copy = [Command(CommandId.COPY, _("Copy Result"), self._copy)] if result.is_final else []
        if state is not AttemptState.PLAYING and self._is_outdated:
            return [Command(CommandId.AGAIN, _("Today's Puzzle"), self._again), *copy]
        if state is AttemptState.SOLVED:
            return [*copy, Command(CommandId.DONE, _("Done"), Leave)]
        answer = Command(CommandId.ANSWER, _("Show Answer"), self._show_answer)
        if not result.is_final:
            answer = answer._replace(question=_GIVE_UP)
        if state is AttemptState.FAILED:
            return [Command(CommandId.AGAIN, _("Try Again"), self._again), answer]
        return copy or ([answer] if result.tries else [])

    @property
    def _is_outdated(self) -> bool:
        return self._today() != self._day

    def _again(self) -> Play:
        return Play(DailyMode(self._log, self._today))

    def _show_answer(self) -> Play:
        if self._is_outdated:  # midnight came while the question was open
            return self._again()
        self._log.record_daily(self._day, self._dailies.on(self._day).given_up())
        return Play(DailyMode(self._log, self._today, guided=True))

    def _copy(self) -> CopyText:
        return CopyText(self._dailies.to_share(self._day), N_("Your result is copied."))

    def _record(self, solved: bool) -> None:
        result = self._dailies.on(self._day).after(solved)
        self._dailies.set(self._day, result)
        self._log.record_daily(self._day, result)


def _view(attempt: Attempt, count: Card, captions: tuple[str, str]) -> View:
    view = standard_view(attempt.match, MARKS, Side.X)
    ending = _ENDINGS.get(attempt.state)
    tone: Side | Tone
    if ending is None:
        headline, tone = attempt.puzzle.title, Side.X
        task = (
            _("You are X. Play on the star.") if attempt.guided else _(_TASKS[attempt.puzzle.goal])
        )
        note = task if view.my_turn else _("It's O's turn.")
    elif ending is Ending.WON:
        headline = _("That's the answer") if attempt.guided else _("Solved")
        tone, note = Tone.GOOD, _(attempt.explanation)
    else:
        # Translators: a headline, after a wrong move.
        headline = _("Not that one: watch why") if attempt.is_refuting else _("Not that one")
        tone, note = Tone.ALERT, _(attempt.explanation)
    # Translators: moves that remain. A card's title: about 14 letters.
    moves = Card(Side.O, _("Moves left"), attempt.moves_left, icon="hourglass")
    return replace(
        view,
        headline=headline,
        tone=tone,
        note=note,
        panels=(count, moves),
        captions=captions,
        in_play=ending is None,
        my_turn=ending is None and view.my_turn,
        ending=ending,
        board=view.board._replace(star=attempt.answer, numbered=attempt.match.result is None),
        tip=None,
        pausable=False,
    )
