"""The main screen."""

from random import Random

from game.match import wording
from game.match.match import ModeName
from game.match.recording import SavedGame
from game.storage.saves import Saves
from game.ui import theme
from game.ui.controls import Choice, Control, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import Ask, Continue, Page, SetUp, dismiss
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button
from game.ui.widgets.demonstration import Demonstration

_TAGLINE = "Three marks each. Your oldest vanishes."


class TitleScene(Scene):
    def __init__(self, ui: Services, saves: Saves) -> None:
        super().__init__(ui)
        self._saves = saves
        self._saved: list[SavedGame] = []
        self._demonstration = Demonstration(Random(), ui.wake)

    def enter(self) -> None:
        self._saved = self._saves.games()

    @property
    def is_idle(self) -> bool:
        return self.is_covered

    def update(self, seconds: float) -> None:
        self._demonstration.update(seconds)

    def prompts(self) -> list[Prompt]:
        ui = self.ui
        leave = Ask("Quit?", "", [Choice("quit", "Quit", ui.nav.quit), dismiss("Stay")])
        return [
            Prompt(Action.HELP, "How to Play", self.opener(Page.HOW_TO_PLAY)),
            Prompt(Action.RECORDS, "Records", self.opener(Page.RECORDS)),
            Prompt(Action.SETTINGS, "Settings", self.opener(Page.SETTINGS)),
            Prompt(
                Action.FULLSCREEN, "Window" if ui.fullscreen else "Fullscreen", ui.toggle_fullscreen
            ),
            Prompt(Action.BACK, "Quit", self.opener(leave)),
        ]

    def draw(self, canvas: Canvas) -> None:
        choices = self._choices()
        if canvas.tall:
            x, top, board = 0.0, -560, Box(0, -176, 340, 340)
            menu, tagline_y, pointer_y = Box(0, 94, 480, 58), -388, 30
        else:
            x, top = -min(canvas.width, 1200) * 0.232, -262 - 24 * (len(choices) - 5)
            board = Box(-x, 4, 390, 390)
            menu, tagline_y, pointer_y = Box(x, top + 204, 410, 56), -232, 246
        canvas.text("TIC TAC TOE", x, top + 16, theme.LOGO_TOP)
        canvas.text("INFINITE", x, top + 90, theme.LOGO, Ink.X, room=440)
        for choice in choices:
            button(canvas, menu, choice, theme.MENU)
            menu = menu.below(12)
        room = canvas.width * (0.9 if canvas.tall else 0.44)
        canvas.text(_TAGLINE, board.x, tagline_y, theme.BODY, Ink.QUIET, room=room)
        self._demonstration.draw(canvas, board, self.ui.settings.reduced_motion)
        if self._saved and canvas.focus == "continue":
            canvas.paragraph(
                _describe(self._saved[0]), Box(board.x, pointer_y, room, 56), ink=Ink.O
            )
        elif not self.ui.settings.tutorial_seen:
            pointer = f"New here? Press {self.ui.caption(Action.HELP)} for How to Play."
            box = Box(board.x, pointer_y, room + 16, 40)
            if canvas.add(
                Control("new here", box, self.opener(Page.HOW_TO_PLAY), Kind.BOARD_BUTTON)
            ):
                canvas.frame(box, theme.FOCUSED)
            canvas.text(pointer, board.x, pointer_y, theme.BODY, Ink.GOOD, room=room)

    def _choices(self) -> list[Choice]:
        choices = [
            Choice("local", "Play Locally", self.opener(SetUp(ModeName.LOCAL))),
            Choice("computer", "Play Computer", self.opener(SetUp(ModeName.COMPUTER))),
            Choice("online", "Play Online", self.opener(Page.ONLINE)),
            Choice("arcade", "Arcade", self.opener(Page.ARCADE)),
            Choice("puzzles", "Puzzles", self.opener(Page.PUZZLES)),
        ]
        return [Choice("continue", "Continue", self._continue)] * bool(self._saved) + choices

    def _continue(self) -> None:
        self.ui.nav.open(Continue(self._saved[0]))


def _describe(saved: SavedGame) -> str:
    if saved.arcade:
        return f"Arcade · stage {saved.arcade.stage} · {saved.arcade.score:,} points"
    rules, (x, o) = wording.rules_name(saved.snapshot.round.rules), saved.snapshot.score
    if saved.couch and saved.is_party:
        return f"A party of {len(saved.couch.players)} · {rules}"
    who = "On the couch"
    if saved.level:
        who = f"Against {wording.level_name(saved.level)}"
    elif saved.couch and any(each.name for each in saved.couch.players):
        first, second = (each.label for each in saved.couch.seats)
        who = f"{first} and {second}"
    return " · ".join([who, rules, *[f"{x} to {o}"] * bool(x or o)])
