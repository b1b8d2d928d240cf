"""Asks for a line of text, by keyboard, by paste, or on a keyboard drawn for mouse and gamepad."""

import math
from collections.abc import Callable
from functools import partial

from game.i18n import _, pgettext, translated
from game.match.modes.mode import Request
from game.match.names import name_key
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control, Prompt
from game.ui.desktop import clipboard
from game.ui.geometry import Box
from game.ui.input.intents import Action, Composing, Device, Intent, KeyboardMode, Typed
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading, plate
from game.ui.widgets.field import Field

_ACROSS = 4  # suggestions in a row
_PAGES = {  # by the name of the button that leads to the next
    "abc": ("1234567890", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM.@:"),
    "#+=": ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.@:"),
    "ABC": ("1234567890", "/[]_!?#$%&", "*+=()<>{}|", "\\\"'`~^,;@:"),
}


class EntryScene(Scene):
    def __init__(self, ui: Services, request: EnterText) -> None:
        first = "suggestion 0" if request.suggestions else "key 1 0"
        super().__init__(ui, focus=first if ui.devices.last is Device.GAMEPAD else "done")
        self._request = request
        self._field = Field(request.text, request.limit, request.mask)
        self._page = 0

    @property
    def listening(self) -> KeyboardMode:
        return KeyboardMode.TEXT

    def prompts(self) -> list[Prompt]:
        return [
            Prompt(Action.ERASE, "", self._field.erase),
            Prompt(Action.PASTE, _("Paste"), lambda: self._field.type(clipboard.paste().strip())),
            self.change_mode_prompt(),
            self.back_prompt(_("Cancel")),
        ]

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Typed):
            self._field.composition = ""
            self._field.type(intent.text)
            self.set_focus("done")
        elif isinstance(intent, Composing):
            self._field.composition = intent.text
        else:
            super().handle(intent)

    def draw(self, canvas: Canvas) -> None:
        rows_of_suggestions = min(2, math.ceil(len(self._request.suggestions) / _ACROSS))
        shift = 30 * rows_of_suggestions
        heading(canvas, translated(self._request.title), -286 - shift / 2)
        box = Box(0, -204 - shift * 0.8, theme.COLUMN, 64)
        canvas.frame(box, theme.DIALOG._replace(radius=14))
        self._field.draw(canvas, box)
        problem = Box(0, box.bottom + 36 - shift / 4, theme.COLUMN, 56)
        canvas.paragraph(translated(self._field.problem), problem, theme.SMALL, Ink.ALERT)
        line = Box(0, -70 - shift * 1.3, theme.COLUMN, 56)
        places = line.grid(_ACROSS * rows_of_suggestions, _ACROSS, 8)
        for index, (text, place) in enumerate(zip(self._matching(), places, strict=False)):
            self._draw_suggestion(canvas, place, index, text)
        turn, rows = list(_PAGES.items())[self._page]
        *lines, last = line.grid(rows_of_suggestions + len(rows) + 1, 1, 8)[rows_of_suggestions:]
        for row, (keys, line) in enumerate(zip(rows, lines, strict=True)):
            for column, place in enumerate(line.columns(len(keys), 8)):
                press = partial(self._press_key, keys[column])
                button(canvas, place, Choice(f"key {row} {column}", keys[column], press))
        choices = [
            Choice("page", turn, self._turn_page),
            Choice("space", pgettext("key", "Space"), partial(self._field.type, " ")),
            Choice("erase", _("Erase"), self._field.erase),
            Choice("done", _("Done"), self._done),
        ]
        if extra := self._request.instead:
            choices.insert(-1, Choice(extra.id, _(extra.label), partial(self._close, extra.press)))
        button_row(canvas, last._replace(y=last.y + 8), choices)

    def _matching(self) -> list[str]:
        """The suggestions that begin with what has been typed."""
        typed = "" if self._field.text == self._request.text else name_key(self._field.text.strip())
        return [each for each in self._request.suggestions if name_key(each).startswith(typed)]

    def _draw_suggestion(self, canvas: Canvas, box: Box, index: int, text: str) -> None:
        press = partial(self._close, partial(self._request.accept, text))
        ink = plate(canvas, Control(f"suggestion {index}", box, press))
        room = box._replace(width=box.width - 16)
        canvas.paragraph(text, room, theme.LABEL, ink if ink is Ink.O else Ink.X)

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(_PAGES)

    def _press_key(self, key: str) -> None:
        self._field.type(key)
        if self._page == 0 and key.isalpha() and self._field.text == key:  # as a name begins
            self._turn_page()

    def _done(self) -> None:
        self._close(partial(self._request.accept, self._field.value))

    def _close(self, action: Callable[[], object]) -> None:
        try:
            outcome = action()
        except ValueError as error:
            self.ui.sound(Cue.REFUSE)
            self._field.problem = str(error)
            return
        if isinstance(outcome, Request):
            self.ui.nav.replace(outcome)
        else:
            self.ui.nav.back()
