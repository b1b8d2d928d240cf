"""Play Online: create a game, or join one by its ID. No socket is open here yet."""

from contextlib import suppress
from functools import partial

from game.engine import Side
from game.i18n import N_, _, translated
from game.match.names import chosen
from game.net.address import ID_DIGITS, MAX_CHARACTERS, AddressError, parse_target
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control, Prompt
from game.ui.desktop import clipboard
from game.ui.geometry import Box
from game.ui.input.intents import Action, Composing, Device, Intent, KeyboardMode, Typed
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText
from game.ui.scenes.owner import draw_name_tile
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup.invitation import about_server, draw_internet_tile
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading, plate
from game.ui.widgets.field import Field

_FIELD, _JOIN = "game_id", "join"
_DIGITS = "1234567890"


class OnlineScene(Scene):
    def __init__(self, ui: Services) -> None:
        super().__init__(ui)
        self._field = Field("", MAX_CHARACTERS)

    @property
    def listening(self) -> KeyboardMode:
        return KeyboardMode.TEXT if self.focus == _FIELD else KeyboardMode.SHORTCUTS_OR_TEXT

    def enter(self) -> None:
        """The text is selected, so that a new ID replaces it."""
        self._field = Field(self._field.value, MAX_CHARACTERS)

    def prompts(self) -> list[Prompt]:
        return [
            Prompt(Action.ERASE, "", self._field.erase),
            Prompt(Action.PASTE, _("Paste"), self._paste),
            *super().prompts(),
        ]

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Composing):
            self._field.composition = intent.text
        elif not isinstance(intent, Typed):
            super().handle(intent)
        elif self.focus == _FIELD or intent.text.isdecimal() or self._field.text:
            self._field.composition = ""
            self._field.type(intent.text)
            self.set_focus(_FIELD)

    def focus_on(self, control: Control) -> None:
        """A mouse that strays over a button must not take the keyboard from a half-typed ID."""
        typing = self.focus == _FIELD and self._field.text
        if not (typing and self.ui.devices.last is Device.MOUSE):
            super().focus_on(control)

    def draw(self, canvas: Canvas) -> None:
        if canvas.tall:
            top, width = -545, theme.COLUMN
            create, join = Box(0, -350, width, 290), Box(0, 25, width, 400)
        else:
            top, width = -308, 890
            create, join = Box(0, -68, width, 400).columns(2, 30)
        heading(canvas, _("Play Online"), top)
        self._draw_create(canvas, create)
        self._draw_join(canvas, join)
        problem = Box(0, join.bottom + 29, width, 54)
        canvas.paragraph(translated(self._field.problem), problem, theme.SMALL, Ink.ALERT)
        row = Box(0, problem.bottom + 34, width, 64)
        name, internet = row.columns(2, 14)
        own = chosen(self.ui.settings.x_name)
        draw_name_tile(canvas, name, self.ui, own, lambda text: self.ui.change(x_name=text))
        draw_internet_tile(canvas, internet, self.ui)
        about = Box(0, row.bottom + 27, width, 54)
        canvas.paragraph(about_server(canvas, self.ui), about, theme.SMALL, Ink.QUIET)

    def _draw_create(self, canvas: Canvas, box: Box) -> None:
        ink = plate(canvas, Control("create", box, self._create))
        canvas.put(canvas.art.mark(Side.X, box.height * 0.36), box.x, box.y - 48)
        canvas.text(_("Create New Game"), box.x, box.bottom - 84, theme.MENU, ink)
        about = _("A friend joins by ID, or on a phone")
        canvas.text(about, box.x, box.bottom - 44, theme.SMALL, Ink.QUIET)

    def _draw_join(self, canvas: Canvas, box: Box) -> None:
        canvas.frame(box, theme.PANEL._replace(fill=None))
        y, room = box.top + 44, box.width - 90
        title = canvas.text(_("Join a friend"), box.x + 26, y, theme.MENU, room=room)
        canvas.put(canvas.art.mark(Side.O, 40), title.left - 34, y)
        field = Box(box.x, box.top + 114, box.width - 36, 60)
        plate(canvas, Control(_FIELD, field, self._join, click=lambda x: self.set_focus(_FIELD)))
        self._field.draw(canvas, field, _("4-digit Game ID"), caret=canvas.focus == _FIELD)
        keys = field._replace(y=field.bottom + 33, height=48).grid(len(_DIGITS), 5, 8)
        for digit, key in zip(_DIGITS, keys, strict=True):
            button(canvas, key, Choice(f"digit {digit}", digit, partial(self._press_digit, digit)))
        erase, address = field._replace(y=keys[-1].bottom + 29, height=42).columns(2, 8)
        button(canvas, erase, Choice("erase", _("Erase"), self._field.erase), theme.BODY)
        button(canvas, address, Choice("address", _("Address…"), self._ask_for_address), theme.BODY)
        last = field._replace(y=box.bottom - 46, height=56)
        button(canvas, last, Choice(_JOIN, _("Join Game"), self._join), theme.MENU)

    def _create(self) -> None:
        settings = self.ui.settings
        self.ui.nav.open(self.ui.tables.host(settings.terms(settings.online_rules)))

    def _press_digit(self, digit: str) -> None:
        self._field.type(digit)
        if len(self._field.text) == ID_DIGITS and self.ui.devices.last is not Device.MOUSE:
            self.set_focus(_JOIN)

    def _paste(self) -> None:
        text = clipboard.paste()
        if not text.strip():
            self._field.problem = N_("There is no text on the clipboard.")
            return
        with suppress(AddressError):
            parse_target(text)
            self._field = Field("", MAX_CHARACTERS)  # a whole ID replaces whatever was there
        self._field.type(text.strip())
        self.set_focus(_FIELD)

    def _ask_for_address(self) -> None:
        def accept(text: str) -> None:
            parse_target(text)
            self._field = Field(text, MAX_CHARACTERS)
            self.set_focus(_JOIN)

        self.ui.nav.open(
            # Translators: a heading that shows what to type, as in 1234@192.168.1.5:4000.
            EnterText(N_("ID@address:port"), self._field.value, MAX_CHARACTERS, accept)
        )

    def _join(self) -> None:
        try:
            target = parse_target(self._field.value)
        except AddressError as error:
            self.ui.sound(Cue.REFUSE)
            self._field.problem = (
                str(error) if self._field.value else N_("Type your friend's Game ID first.")
            )
        else:
            self.ui.nav.open(self.ui.tables.join(target))
