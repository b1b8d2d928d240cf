"""The main screen."""

from random import Random

from game.i18n import N_, _, ngettext
from game.match.recording import SavedGame
from game.match.records import describe_save
from game.training.daily import local_date
from game.ui import theme
from game.ui.controls import Choice, Control, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import Ask, Continue, Page, dismiss
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button
from game.ui.widgets.demonstration import Demonstration

_TAGLINE = N_("Three marks each. Your oldest vanishes.")


class TitleScene(Scene):
    def __init__(self, ui: Services) -> None:
        super().__init__(ui)
        self._saved: SavedGame | None = None
        self._demonstration = Demonstration(Random(), ui.wake)

    def enter(self) -> None:
        self._saved = self.ui.store.saves.latest()
        self._dailies = self.ui.store.progress().dailies()

    @property
    def is_idle(self) -> bool:
        return self.is_covered

    def update(self, seconds: float) -> None:
        self._demonstration.update(seconds)

    def prompts(self) -> list[Prompt]:
        ui = self.ui
        leave = Ask(N_("Quit?"), "", [Choice("quit", N_("Quit"), ui.nav.quit), dismiss(N_("Stay"))])
        return [
            Prompt(Action.HELP, _("How to Play"), self.opener(Page.HOW_TO_PLAY)),
            # Translators: the screen of past matches and statistics. These five share one line.
            Prompt(Action.RECORDS, _("Records"), self.opener(Page.RECORDS)),
            Prompt(Action.SETTINGS, _("Settings"), self.opener(Page.SETTINGS)),
            Prompt(
                Action.FULLSCREEN,
                _("Window") if ui.fullscreen else _("Fullscreen"),
                ui.toggle_fullscreen,
            ),
            Prompt(Action.BACK, _("Quit"), self.opener(leave)),
        ]

    def draw(self, canvas: Canvas) -> None:
        choices = self._choices()
        if canvas.tall:
            x, top, board = 0.0, -560, Box(0, -176, 340, 340)
            menu, tagline_y, pointer_y = Box(0, 94, 480, 58), -388, 30
            puzzle_y = 58 + 70 * len(choices) + 26
        else:
            x, top = -min(canvas.width, 1200) * 0.232, -262 - 24 * (len(choices) - 5)
            board = Box(-x, 4, 390, 390)
            menu, tagline_y, pointer_y = Box(x, top + 204, 410, 56), -232, 236
            puzzle_y = 284
        canvas.text("TIC TAC TOE", x, top + 16, theme.LOGO_TOP)
        canvas.text("INFINITE", x, top + 90, theme.LOGO, Ink.X, room=440)
        for choice in choices:
            button(canvas, menu, choice, theme.MENU)
            menu = menu.below(12)
        room = 0.9 * canvas.width if canvas.tall else 0.44 * min(canvas.width, 1280)
        canvas.text(_(_TAGLINE), board.x, tagline_y, theme.BODY, Ink.QUIET, room=room)
        self._demonstration.draw(canvas, board, self.ui.settings.reduced_motion)
        self._draw_puzzle_line(canvas, Box(board.x, puzzle_y, room + 16, 36))
        if self._saved and canvas.focus == "continue":
            canvas.paragraph(
                describe_save(self._saved), Box(board.x, pointer_y, room, 56), ink=Ink.O
            )
        elif not self.ui.settings.tutorial_seen:
            pointer = _("New here? Press {key} for How to Play.", key=self.ui.caption(Action.HELP))
            choice = Choice("new here", pointer, self.opener(Page.HOW_TO_PLAY))
            _draw_link(canvas, Box(board.x, pointer_y, room + 16, 40), choice, theme.BODY, Ink.GOOD)

    def _draw_puzzle_line(self, canvas: Canvas, box: Box) -> None:
        today = local_date()
        if self._dailies.on(today).is_final:
            return
        line = _("Today's puzzle is waiting.")
        if days := self._dailies.days_in_a_row(today):
            line = ngettext(
                "Today's puzzle is waiting: {count:,} day in a row so far.",
                "Today's puzzle is waiting: {count:,} days in a row so far.",
                days,
            )
        choice = Choice("today", line, self.opener(Page.PUZZLES))
        _draw_link(canvas, box, choice, theme.SMALL, Ink.X)

    def _choices(self) -> list[Choice]:
        choices = [
            # Translators: with others at this screen. "Play Computer" is against the computer.
            Choice("local", _("Play Locally"), self.opener(Page.LOCAL)),
            Choice("computer", _("Play Computer"), self.opener(Page.COMPUTER)),
            Choice("online", _("Play Online"), self.opener(Page.ONLINE)),
            Choice("arcade", _("Arcade"), self.opener(Page.ARCADE)),
            Choice("puzzles", _("Puzzles"), self.opener(Page.PUZZLES)),
        ]
        return [Choice("continue", _("Continue"), self._continue)] * bool(self._saved) + choices

    def _continue(self) -> None:
        self.enter()  # another copy of the game may have played since
        if self._saved:
            self.ui.nav.open(Continue(self._saved.snapshot.id))


def _draw_link(canvas: Canvas, box: Box, choice: Choice, style: theme.Type, ink: Ink) -> None:
    """A line of text that can be chosen."""
    if canvas.add(Control(choice.id, box, choice.press, Kind.BOARD_BUTTON)):
        canvas.frame(box, theme.FOCUSED)
    canvas.text(choice.label, box.x, box.y, style, ink, room=box.width - 16)
