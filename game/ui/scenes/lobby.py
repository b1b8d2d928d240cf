"""Play Online: create a game, or join one by its ID. No socket is open here yet."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.match.match import Mode
from game.net.address import ID_DIGITS, AddressError, parse_target
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.canvas import Canvas
from game.ui.controls import Control, Prompt
from game.ui.desktop import clipboard
from game.ui.geometry import Box
from game.ui.input.intents import Action, Device, Intent, Listening, Typed
from game.ui.scenes.connecting import chosen_broker, join_game
from game.ui.scenes.entry import EntryScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup import SetupScene
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading, plate, switch_row
from game.ui.widgets.field import Field

if TYPE_CHECKING:
    from game.ui.app import App

_FIELD = "Game ID"
_JOIN = "Join Game"
_LIMIT = 280  # an ID, the longest host name and a port


class LobbyScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._field = Field("", _LIMIT)
        self._problem = ""

    @property
    def listening(self) -> Listening:
        return Listening.TEXT if self.focus == _FIELD else Listening.SHORTCUTS_OR_TEXT

    def enter(self) -> None:
        self._field = Field(self._field.text, _LIMIT)  # selected, so that a new ID replaces it

    def prompts(self) -> list[Prompt]:
        return [
            self.choose_prompt("Join" if self.focus == _FIELD else "Choose"),
            Prompt(Action.ERASE, "Erase" * (self.app.devices.last is Device.GAMEPAD), self._erase),
            Prompt(Action.PASTE, "Paste", self._paste),
            self.change_mode_prompt(),
            self.back_prompt(),
        ]

    def handle(self, intent: Intent) -> None:
        if not isinstance(intent, Typed):
            super().handle(intent)
        elif self.focus == _FIELD or intent.text.isdecimal() or self._field.text:
            self._problem = self._field.type(intent.text)
            self.focus = self.last_focus = _FIELD

    def focus_on(self, control: Control) -> None:
        """A mouse that strays over a button must not take the keyboard from a half-typed ID."""
        typing = self.focus == _FIELD and self._field.text
        if not (typing and self.app.devices.last is Device.MOUSE):
            super().focus_on(control)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Play Online", -306)
        button(canvas, Box(0, -228, theme.COLUMN, 64), "Create New Game", self._create, theme.MENU)
        canvas.text("or join a friend's game", 0, -160, ink=Ink.QUIET)
        field = Box(-114, -98, 452, 64)
        plate(canvas, Control(_FIELD, field, self._join, click=self._click_field))
        self._field.draw(canvas, field, "4-digit Game ID", caret=canvas.focus == _FIELD)
        button(canvas, Box(232, field.y, 216, 64), _JOIN, self._join, theme.MENU)
        digits = Box(0, -26, theme.COLUMN, 56)
        for digit, box in zip("1234567890", digits.columns(10, 8), strict=True):
            button(canvas, box, digit, partial(self._press_digit, digit))
        tools = [("Erase", self._erase), ("Paste", self._paste), ("Address…", self._spell_out)]
        button_row(canvas, Box(0, 36, theme.COLUMN, 48), tools)
        canvas.paragraph(self._problem, Box(0, 100, theme.COLUMN, 56), theme.SMALL, Ink.ALERT)
        switch = Box(0, 166, theme.COLUMN, 54)
        switch_row(canvas, switch, "Over the internet", self.app.internet, self._flip_internet)
        about = Box(0, switch.bottom + 50, theme.COLUMN, 80)
        canvas.paragraph(self._about_server(), about, theme.SMALL, Ink.QUIET)

    def _about_server(self) -> str:
        try:
            broker = chosen_broker(self.app)
        except AddressError as error:
            return f"The internet server in Settings is wrong. {error}"
        server = broker.label
        if broker.is_default:
            server += ", a public server that comes with no guarantee"
        if self.app.internet:
            return f"Friends anywhere can play, with this switch on too. You meet at {server}."
        return f"Off: only this network can play. When it is on, you meet at {server}."

    def _flip_internet(self) -> None:
        self.app.internet = not self.app.internet
        if self.app.launch.broker is None:  # consent to that server is not consent to another
            self.app.change(internet=self.app.internet)

    def _click_field(self, x: float) -> None:
        self.focus = self.last_focus = _FIELD

    def _press_digit(self, digit: str) -> None:
        self._problem = self._field.type(digit)
        if len(self._field.text) == ID_DIGITS and self.app.devices.last is not Device.MOUSE:
            self.focus = self.last_focus = _JOIN

    def _paste(self) -> None:
        text = clipboard.paste()
        if not text.strip():
            self._problem = "There is no text on the clipboard."
            return
        if text.strip()[0].isdecimal() and len(self._field.text) <= ID_DIGITS:
            self._field = Field("", _LIMIT)  # a whole ID, in place of the one that was there
        self._problem = self._field.paste(text)
        self.focus = self.last_focus = _FIELD

    def _erase(self) -> None:
        self._field.erase()
        self._problem = ""

    def _spell_out(self) -> None:
        def accept(text: str) -> None:
            parse_target(text)
            self._field.text, self._problem = text, ""
            self.focus = self.last_focus = _JOIN

        self.app.push(EntryScene(self.app, "ID@address:port", self._field.text, _LIMIT, accept))

    def _create(self) -> None:
        self.app.push(SetupScene(self.app, Mode.ONLINE))

    def _join(self) -> None:
        try:
            target = parse_target(self._field.text)
        except AddressError as error:
            self.app.sound(Cue.REFUSE)
            self._problem = str(error) if self._field.text else "Type your friend's Game ID first."
        else:
            self._problem = ""
            join_game(self.app, target)
