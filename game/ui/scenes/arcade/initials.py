"""The three initials that go into the top ten: typed, or rolled up and down."""

import unicodedata
from functools import partial
from string import ascii_uppercase, digits

from game.arcade.mode import EndRun
from game.i18n import _, ngettext
from game.match.names import DEFAULT_NAMES
from game.storage.settings import Settings
from game.ui import theme
from game.ui.controls import Choice, Control, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import DIRECTIONS, Action, Intent, KeyboardMode, Press, Typed
from game.ui.render.canvas import Canvas
from game.ui.requests import ShowScore
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.widgets.buttons import arrow_button, button, heading, plate

_ALPHABET = ascii_uppercase + digits
_INITIALS = 3
_STOPS = (*(f"initial {slot}" for slot in range(_INITIALS)), "done")


def offered(name: str, last_entered: str) -> str:
    """The first letters of the name, unless its owner seems to have entered others before."""
    letters = "".join(_unaccented(each) for each in name.upper() if each.isalnum())
    last = last_entered.upper()
    is_theirs = last != Settings.initials and last[:1] == letters[:1]
    return (last if name in DEFAULT_NAMES or is_theirs or not letters else letters)[:_INITIALS]


def _unaccented(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base in _ALPHABET else letter


class InitialsScene(Scene):
    def __init__(self, ui: Services, ended: EndRun) -> None:
        super().__init__(ui, focus=_STOPS[0])
        self._run, self._name = ended.state, ended.name
        self._letters = list(offered(ended.name, ui.settings.initials).ljust(_INITIALS))

    @property
    def listening(self) -> KeyboardMode:
        return KeyboardMode.TEXT

    @property
    def _slot(self) -> int | None:
        return next((slot for slot in range(_INITIALS) if _STOPS[slot] == self.focus), None)

    def prompts(self) -> list[Prompt]:
        erase = Prompt(Action.ERASE, "", self._step_back)
        return [erase, self.change_mode_prompt(), self.back_prompt("")]

    def back(self) -> None:
        self._done()

    def handle(self, intent: Intent) -> None:
        slot = self._slot
        step = DIRECTIONS.get(intent.actions[0], (0, 0))[1] if isinstance(intent, Press) else 0
        if isinstance(intent, Typed):
            for letter in intent.text.upper():
                if letter.isalnum() and self._slot is not None:
                    self._letters[self._slot] = letter
                    self._go_to(self._slot + 1)
        elif step and slot is not None:
            self._roll(slot, -step)
        else:
            super().handle(intent)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, _("You're in the top ten"), -270)
        text = ngettext(
            "{count:,} point. Enter your initials.",
            "{count:,} points. Enter your initials.",
            self._run.score,
        )
        canvas.text(text, 0, -212)
        for slot, box in enumerate(Box(0, -20, 480, 170).columns(_INITIALS, 24)):
            ink = plate(canvas, Control(_STOPS[slot], box, partial(self._go_to, slot + 1)))
            canvas.text(self._letters[slot].strip() or "_", box.x, box.y, theme.SCORE, ink)
            for step, icon in ((1, "up"), (-1, "down")):
                arrow = Box(box.x, box.y - step * 118, box.width, 44)
                roll = partial(self._roll, slot, step)
                arrow_button(canvas, Control(f"{icon} {slot}", arrow, roll), icon)
        button(canvas, Box(0, 196, 340, 60), Choice("done", _("Done"), self._done), theme.MENU)

    def _step_back(self) -> None:
        self._go_to(_INITIALS - 1 if self._slot is None else max(0, self._slot - 1))

    def _go_to(self, slot: int) -> None:
        self.set_focus(_STOPS[slot])

    def _roll(self, slot: int, step: int) -> None:
        self._letters[slot] = _ALPHABET[
            (_ALPHABET.find(self._letters[slot]) + step) % len(_ALPHABET)
        ]

    def _done(self) -> None:
        initials = "".join(self._letters).replace(" ", "")
        self.ui.store.end_run(self._run, self._name, initials)
        self.ui.change(initials=initials)
        self.ui.nav.replace(ShowScore(self._run.score, self._run.id))
