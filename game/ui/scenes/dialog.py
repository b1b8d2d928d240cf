"""A question or a short menu, over the screen that it interrupts."""

from collections.abc import Callable
from functools import partial

from game.ui import theme
from game.ui.controls import Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import DISMISS, Ask
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button
from game.ui.widgets.qr import draw_invitation

_BUTTON = Box(0, 0, 420, 50)
_CODE = Box(0, 0, 300, 300)
_GAP = 10


class Dialog(Scene):
    is_dialog = True

    def __init__(self, ui: Services, ask: Ask) -> None:
        super().__init__(ui)
        self._ask = ask

    def prompts(self) -> list[Prompt]:
        has_way_back = any(choice.id == DISMISS for choice in self._ask.choices)
        back = self.back_prompt("" if has_way_back else "Back")
        return [
            self.choose_prompt(),
            self.change_mode_prompt(),
            back,
            Prompt(Action.PAUSE, "", self.back),
        ]

    def draw(self, canvas: Canvas) -> None:
        text_height = 72 if self._ask.text else 0
        code_height = _CODE.height + 56 if self._ask.url else 0
        height = 116 + text_height + code_height + len(self._ask.choices) * (_BUTTON.height + _GAP)
        panel = Box(0, -14, 560, height)
        canvas.frame(panel, theme.DIALOG)
        canvas.text(self._ask.title.upper(), 0, panel.top + 52, theme.HEADLINE, Ink.X, room=520)
        canvas.paragraph(self._ask.text, Box(0, panel.top + 118, 500, 62), ink=Ink.QUIET)
        if self._ask.url:
            middle = panel.top + 96 + text_height + _CODE.height / 2
            draw_invitation(canvas, _CODE._replace(y=middle), self._ask.url)
        box = _BUTTON._replace(y=panel.top + 124 + text_height + code_height)
        for choice in self._ask.choices:
            button(canvas, box, choice._replace(press=partial(self._answer, choice.press)))
            box = box.below(_GAP)

    def _answer(self, press: Callable[[], object]) -> None:
        self.ui.nav.back()
        press()
