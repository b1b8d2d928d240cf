"""The main screen. To be shown sooner, it imports all else only when that is needed."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from game.match.match import Mode
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import Choice, button

if TYPE_CHECKING:
    from game.storage.progress import SavedGame
    from game.ui.app import App
    from game.ui.widgets.demonstration import Demonstration

_TAGLINE = "Three marks each. Your oldest makes way."


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saved: SavedGame | None = None
        self._demonstration: Demonstration | None = None

    @property
    def is_idle(self) -> bool:
        return self.app.scene is not self

    def enter(self) -> None:
        self._saved = self.app.store.progress.saved_game()

    def update(self, seconds: float) -> None:
        if self._demonstration is None:
            from game.ui.widgets.demonstration import Demonstration

            self._demonstration = Demonstration(Random(), self.app.wake)
        self._demonstration.update(seconds)

    def prompts(self) -> list[Prompt]:
        screen = "Window" if self.app.window.fullscreen else "Fullscreen"
        return [
            self.choose_prompt(),
            Prompt(Action.HELP, "How to Play", self._how_to_play),
            Prompt(Action.RECORDS, "Records", self._records),
            Prompt(Action.SETTINGS, "Settings", self._settings),
            Prompt(Action.FULLSCREEN, screen, self.app.toggle_fullscreen),
            Prompt(Action.BACK, "Quit", self._confirm_quit),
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
        for label, press in choices:
            button(canvas, menu, label, press, theme.MENU)
            menu = menu.below(12)
        room = canvas.width * (0.9 if canvas.tall else 0.44)
        canvas.text(_TAGLINE, board.x, tagline_y, theme.BODY, Ink.QUIET, room=room)
        if self._demonstration:
            self._demonstration.draw(canvas, board, self.app.settings.reduced_motion)
        if self._saved and canvas.focus == choices[0][0]:
            canvas.text(_describe(self._saved), board.x, pointer_y, theme.BODY, Ink.O, room=room)
        elif not self.app.settings.tutorial_seen:
            pointer = f"New here? Press {self.app.caption(Action.HELP)} for How to Play."
            canvas.text(pointer, board.x, pointer_y, theme.BODY, Ink.GOOD, room=room)

    def _choices(self) -> list[Choice]:
        choices: list[Choice] = [
            ("Play Locally", lambda: self._set_up(Mode.LOCAL)),
            ("Play Computer", lambda: self._set_up(Mode.COMPUTER)),
            ("Play Online", self._lobby),
            ("Arcade", self._arcade),
            ("Puzzles", self._puzzles),
        ]
        if self._saved:
            choices.insert(0, ("Continue", self._continue))
        return choices

    def _continue(self) -> None:
        from game.ui.scenes.dialog import Dialog

        assert self._saved
        resume = partial(self._resume, self._saved)
        if self._saved.arcade and (match := self.app.store.progress.saved_match()):
            choices = [("The Arcade Run", resume), ("The Match", partial(self._resume, match))]
            self.app.push(Dialog(self.app, "Continue", f"Also saved: {_describe(match)}", choices))
        else:
            resume()

    def _resume(self, saved: SavedGame) -> None:
        from game.ui.scenes.arcade import ArcadeScene
        from game.ui.scenes.offline import OfflineScene

        snapshot, level, arcade = saved.snapshot, saved.level, saved.arcade
        if arcade:
            self.app.push(ArcadeScene(self.app, (arcade, snapshot)))
        else:
            scene = OfflineScene(self.app, snapshot.round.rules, snapshot.first_to, level)
            self.app.push(scene.resume(snapshot))

    def _set_up(self, mode: Mode) -> None:
        from game.ui.scenes.setup import SetupScene

        self.app.push(SetupScene(self.app, mode))

    def _lobby(self) -> None:
        from game.ui.scenes.lobby import LobbyScene

        self.app.push(LobbyScene(self.app))

    def _arcade(self) -> None:
        from game.ui.scenes.top_ten import TopTenScene

        self.app.push(TopTenScene(self.app))

    def _puzzles(self) -> None:
        from game.ui.scenes.puzzles import PuzzleMenuScene

        self.app.push(PuzzleMenuScene(self.app))

    def _how_to_play(self) -> None:
        from game.ui.scenes.tutorial import TutorialScene

        self.app.push(TutorialScene(self.app))

    def _records(self) -> None:
        from game.ui.scenes.records import RecordsScene

        self.app.push(RecordsScene(self.app))

    def _settings(self) -> None:
        from game.ui.scenes.settings import SettingsScene

        self.app.push(SettingsScene(self.app))

    def _confirm_quit(self) -> None:
        from game.ui.scenes.dialog import Dialog, nothing

        self.app.push(Dialog(self.app, "Quit?", "", [("Quit", self.app.quit), ("Stay", nothing)]))


def _describe(saved: SavedGame) -> str:
    if saved.arcade:
        return f"Arcade · stage {saved.arcade.stage} · {saved.arcade.score:,} points"
    rival = f"Against {saved.level.value.title()}" if saved.level else "On the couch"
    x, o = saved.snapshot.score
    return f"{rival} · {saved.snapshot.round.rules.value.title()} · {x} to {o}"
