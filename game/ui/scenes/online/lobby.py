"""Play Online: create a game, or join one by its ID. No socket is open here yet."""

from functools import partial

from game.match.match import ModeName
from game.net.address import ID_DIGITS, MAX_CHARACTERS, AddressError, parse_target
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control, Prompt
from game.ui.desktop import clipboard
from game.ui.geometry import Box
from game.ui.input.intents import Action, Composing, Device, Intent, Listening, Typed
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText, SetUp
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading, plate, switch_row
from game.ui.widgets.field import Field

_FIELD, _JOIN = "game_id", "join"


class LobbyScene(Scene):
    def __init__(self, ui: Services, connector: Connector) -> None:
        super().__init__(ui)
        self._connector = connector
        self._field = Field("", MAX_CHARACTERS)
        self._problem = ""

    @property
    def listening(self) -> Listening:
        return Listening.TEXT if self.focus == _FIELD else Listening.SHORTCUTS_OR_TEXT

    def enter(self) -> None:
        self._field = Field(
            self._field.text, MAX_CHARACTERS
        )  # selected, so that a new ID replaces it

    def prompts(self) -> list[Prompt]:
        return [
            self.choose_prompt("Join" if self.focus == _FIELD else "Choose"),
            Prompt(Action.ERASE, "Erase" * (self.ui.devices.last is Device.GAMEPAD), self._erase),
            Prompt(Action.PASTE, "Paste", self._paste),
            self.change_mode_prompt(),
            self.back_prompt(),
        ]

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Composing):
            self._field.composition = intent.text
        elif not isinstance(intent, Typed):
            super().handle(intent)
        elif self.focus == _FIELD or intent.text.isdecimal() or self._field.text:
            self._problem = self._field.type(intent.text)
            self.set_focus(_FIELD)

    def focus_on(self, control: Control) -> None:
        """A mouse that strays over a button must not take the keyboard from a half-typed ID."""
        typing = self.focus == _FIELD and self._field.text
        if not (typing and self.ui.devices.last is Device.MOUSE):
            super().focus_on(control)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Play Online", -306)
        create = Choice("create", "Create New Game", self.opener(SetUp(ModeName.ONLINE)))
        button(canvas, Box(0, -228, theme.COLUMN, 64), create, theme.MENU)
        canvas.text("or join a friend's game", 0, -160, ink=Ink.QUIET)
        field = Box(-114, -98, 452, 64)
        plate(canvas, Control(_FIELD, field, self._join, click=self._click_field))
        self._field.draw(canvas, field, "4-digit Game ID", caret=canvas.focus == _FIELD)
        button(
            canvas, Box(232, field.y, 216, 64), Choice(_JOIN, "Join Game", self._join), theme.MENU
        )
        digits = Box(0, -26, theme.COLUMN, 56)
        for digit, box in zip("1234567890", digits.columns(10, 8), strict=True):
            button(canvas, box, Choice(f"digit {digit}", digit, partial(self._press_digit, digit)))
        tools = [
            Choice("erase", "Erase", self._erase),
            Choice("paste", "Paste", self._paste),
            Choice("address", "Address…", self._spell_out),
        ]
        button_row(canvas, Box(0, 36, theme.COLUMN, 48), tools)
        canvas.paragraph(self._problem, Box(0, 100, theme.COLUMN, 56), theme.SMALL, Ink.ALERT)
        switch = Box(0, 166, theme.COLUMN, 54)
        flip = Choice("internet", "Over the internet", self._connector.toggle_internet)
        switch_row(canvas, switch, flip, self._connector.internet)
        about = Box(0, switch.bottom + 50, theme.COLUMN, 80)
        canvas.paragraph(self._about_server(), about, theme.SMALL, Ink.QUIET)

    def _about_server(self) -> str:
        try:
            broker = self._connector.broker
        except AddressError as error:
            return f"The internet server in Settings is wrong. {error}"
        server = broker.label
        if broker.is_default:
            server += ", a public server that comes with no guarantee"
        if self._connector.internet:
            return f"Friends anywhere can play, with this switch on too. You meet at {server}."
        return f"Off: only this network can play. When it is on, you meet at {server}."

    def _click_field(self, x: float) -> None:
        self.set_focus(_FIELD)

    def _press_digit(self, digit: str) -> None:
        self._problem = self._field.type(digit)
        if len(self._field.text) == ID_DIGITS and self.ui.devices.last is not Device.MOUSE:
            self.set_focus(_JOIN)

    def _paste(self) -> None:
        text = clipboard.paste()
        if not text.strip():
            self._problem = "There is no text on the clipboard."
            return
        if text.strip()[0].isdecimal() and len(self._field.text) <= ID_DIGITS:
            self._field = Field(
                "", MAX_CHARACTERS
            )  # a whole ID, in place of the one that was there
        self._problem = self._field.paste(text)
        self.set_focus(_FIELD)

    def _erase(self) -> None:
        self._field.erase()
        self._problem = ""

    def _spell_out(self) -> None:
        def accept(text: str) -> None:
            parse_target(text)
            self._field.text, self._problem = text, ""
            self.set_focus(_JOIN)

        self.ui.nav.open(EnterText("ID@address:port", self._field.text, MAX_CHARACTERS, accept))

    def _join(self) -> None:
        try:
            target = parse_target(self._field.text)
        except AddressError as error:
            self.ui.sound(Cue.REFUSE)
            self._problem = str(error) if self._field.text else "Type your friend's Game ID first."
        else:
            self._problem = ""
            self.ui.nav.open(self._connector.join(target))
