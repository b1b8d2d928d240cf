"""Puzzles: the choice of the streak or the day's, each shown by the position that waits there."""

from datetime import date, timedelta

from game.ai.puzzles import Puzzle, daily_puzzle
from game.engine import Side
from game.i18n import _, day_and_month, ngettext, translated, weekday_initial
from game.match.modes.requests import Play
from game.training.daily import local_date
from game.training.puzzles import DailyMode, StreakMode, next_in_streak
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.scenes.owner import draw_heading
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.miniature import draw_miniature

_WEEK = 7


class PuzzleMenuScene(Scene):
    def default_focus(self) -> str:
        return "streak"

    def enter(self) -> None:
        self._owner = self.ui.context.owner(Side.X)
        self._log = self.ui.store.progress(self.ui.settings.x_name)
        self._progress, self._dailies = self._log.puzzles(), self._log.dailies()
        self._turn_to(local_date())

    def update(self, seconds: float) -> None:
        if (today := local_date()) != self._today:
            self._turn_to(today)
            self.ui.wake()

    def _turn_to(self, today: date) -> None:
        self._today, self._next = today, next_in_streak(self._progress, self.ui.launch.seed)

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, _("Puzzles"), -312, self._owner, self.ui)
        rules = _("Infinite rules. You are X, and just one move is right.")
        canvas.text(rules, 0, -260, ink=Ink.QUIET)
        left, right = Box(0, 24, theme.COLUMN if canvas.tall else 780, 490).columns(2, 20)
        self._draw_streak(canvas, left)
        self._draw_daily(canvas, right, self._today)

    def _draw_streak(self, canvas: Canvas, box: Box) -> None:
        progress = self._progress
        play = self.opener(lambda: Play(StreakMode(self._log, self.ui.launch.seed)))
        # Translators: puzzles, one after another, until you get one wrong.
        choice = Choice("streak", _("Streak"), play)
        _draw_card(canvas, box, choice, _("They get harder as you go"), self._next)
        # Translators: puzzles solved in a row. "Best" is the longest such streak.
        streak = ngettext("{count:,} in a row", "{count:,} in a row", progress.streak)
        best = _("Best: {count:,}", count=progress.best_streak)
        canvas.text(streak, box.x, box.bottom - 98, theme.MENU, Ink.X)
        canvas.text(best, box.x, box.bottom - 50, ink=Ink.QUIET)

    def _draw_daily(self, canvas: Canvas, box: Box, today: date) -> None:
        dailies = self._dailies
        result, days = dailies.on(today), dailies.days_in_a_row(today)
        about = result.verdict if result.tries or result.is_final else day_and_month(today)
        choice = Choice("daily", _("Daily Puzzle"), self.opener(lambda: Play(DailyMode(self._log))))
        _draw_card(canvas, box, choice, about, daily_puzzle(today))
        run = ngettext("{count:,} day in a row", "{count:,} days in a row", days)
        canvas.text(run, box.x, box.bottom - 98, theme.MENU, Ink.X)
        for ago in range(_WEEK):
            day, x = today - timedelta(ago), box.x + (_WEEK // 2 - ago) * 40
            ink = Ink.QUIET if ago else Ink.TEXT
            if dailies.on(day).solved:
                canvas.icon("tick", x, box.bottom - 56, 22, Ink.GOOD, glow=5)
            else:
                canvas.icon("dot", x, box.bottom - 56, 10, ink)
            canvas.text(weekday_initial(day), x, box.bottom - 28, theme.SMALL, ink)


def _draw_card(canvas: Canvas, box: Box, choice: Choice, about: str, puzzle: Puzzle) -> None:
    ink = plate(canvas, Control(choice.id, box, choice.press))
    canvas.text(choice.label, box.x, box.top + 42, theme.MENU, ink)
    canvas.text(translated(about), box.x, box.top + 80, theme.SMALL, Ink.QUIET, room=box.width - 24)
    draw_miniature(canvas, Box(box.x, box.top + 228, 228, 228), puzzle.round.position)
