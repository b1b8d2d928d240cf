"""Puzzles: the choice of a streak or the daily one."""

from datetime import date
from functools import partial

from game.match.modes.mode import Play
from game.match.modes.puzzle import PuzzleMode
from game.match.puzzle import PuzzleLog
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import heading, plate


class PuzzleMenuScene(Scene):
    def __init__(self, ui: Services, log: PuzzleLog) -> None:
        super().__init__(ui)
        self._log = log

    def enter(self) -> None:
        self._progress, self._today = self._log.puzzles(), date.today()

    def draw(self, canvas: Canvas) -> None:
        progress, today = self._progress, self._today
        heading(canvas, "Puzzles", -210)
        canvas.text(
            "Infinite rules. You are X, and just one move is right.", 0, -152, ink=Ink.QUIET
        )
        box = Box(0, -44, theme.COLUMN, 120)
        streak = Choice("streak", "Streak", partial(self._play, None))
        about = "Each one that you solve makes the next harder."
        standing = f"{progress.streak} · best {progress.best_streak}"
        _draw_choice(canvas, box, streak, "star", about, standing)
        daily = Choice("daily", "Daily Puzzle", partial(self._play, today))
        about = f"The same for everyone on {today.day} {today:%B}."
        icon, standing = ("tick", "Solved") if progress.daily_solved(today) else ("hourglass", "")
        _draw_choice(canvas, box.below(16), daily, icon, about, standing)

    def _play(self, day: date | None) -> None:
        self.ui.nav.open(Play(PuzzleMode(self._log, self.ui.seed, day)))


def _draw_choice(
    canvas: Canvas, box: Box, choice: Choice, icon: str, about: str, standing: str
) -> None:
    ink = plate(canvas, Control(choice.id, box, choice.press))
    canvas.icon(icon, box.left + 58, box.y, 52, Ink.X, glow=8)
    canvas.text(choice.label, box.left + 112, box.y - 20, theme.MENU, ink, align=LEFT)
    canvas.text(standing, box.right - 28, box.y - 20, theme.LABEL, Ink.X, align=RIGHT)
    canvas.text(about, box.left + 112, box.y + 22, theme.BODY, Ink.QUIET, align=LEFT)
