"""A question or a short menu, over the screen that it interrupts."""

import math
from functools import partial

from game.i18n import translated
from game.ui import theme
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import DISMISS, Ask
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button

_BUTTON = Box(0, 0, 420, 50)
_GAP = 10
_MOST_ROWS = 7


class Dialog(Scene):
    is_dialog = True

    def __init__(self, ui: Services, ask: Ask) -> None:
        super().__init__(ui)
        self._ask = ask

    def update(self, seconds: float) -> None:
        if not self._ask.holds():
            self.ui.nav.back()

    def prompts(self) -> list[Prompt]:
        ids = {choice.id for choice in self._ask.choices}
        change_mode = self.change_mode_prompt()
        return [
            change_mode._replace(label="") if Action.CHANGE_MODE.value in ids else change_mode,
            self.back_prompt("") if DISMISS in ids else self.back_prompt(),
            Prompt(Action.PAUSE, "", self.back),
        ]

    def draw(self, canvas: Canvas) -> None:
        choices, labels = self._ask.choices, self._ask.labels()
        columns = math.ceil(len(choices) / (_MOST_ROWS * (2 if canvas.tall else 1)))
        rows = math.ceil(len(choices) / columns)
        text_height = 72 if self._ask.text else 0
        height = 116 + text_height + rows * (_BUTTON.height + _GAP)
        width = min(canvas.width - 60, _BUTTON.width * columns + 140)
        panel = Box(0, -14, width, height)
        canvas.frame(panel, theme.DIALOG)
        title = translated(self._ask.title).upper()
        canvas.text(title, 0, panel.top + 52, theme.HEADLINE, Ink.X, room=width - 40)
        text = translated(self._ask.text)
        canvas.paragraph(text, Box(0, panel.top + 118, 500, 62), ink=Ink.QUIET)
        top, room = panel.top + 124 + text_height, min(width - 40, _BUTTON.width * columns)
        firsts = _BUTTON._replace(y=top, width=room).columns(columns, _GAP)
        boxes = (box for first in firsts for box in first.grid(rows, 1, _GAP))
        for choice, box in zip(choices, boxes, strict=False):
            label = translated(labels.get(choice.id, choice.label))
            button(canvas, box, choice._replace(label=label, press=partial(self._answer, choice)))

    def _answer(self, choice: Choice) -> None:
        self.ui.nav.back()
        if self._ask.holds():
            choice.press()
