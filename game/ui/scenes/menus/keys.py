"""Rebinding. Arrows, Enter, Esc, Tab and the digits are fixed, so nobody gets locked out."""

from functools import partial

from game.i18n import N_, NP_, _, translated
from game.storage.settings import BINDABLE_KEYS, DEFAULT_KEYS
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import DIRECTIONS, Action, Click, Intent, KeyboardMode, KeyNamed, Press
from game.ui.input.keyboard import key_name
from game.ui.render.canvas import Canvas
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading, link_row

_LABELS = {
    Action.UP: NP_("direction", "Up"),
    Action.LEFT: NP_("direction", "Left"),
    Action.DOWN: NP_("direction", "Down"),
    Action.RIGHT: NP_("direction", "Right"),
    Action.CHOOSE: N_("Choose"),
    Action.CHANGE_MODE: N_("Change Mode"),
    Action.UNDO: N_("Undo"),
    Action.HINT: N_("Hint"),
    # Translators: shows on each cell whether playing there wins or loses.
    Action.OVERLAY: N_("Labels"),
    Action.REVIEW: N_("Review"),
    Action.RESET: N_("Reset Game"),
    # Translators: one key lets the computer move first, or gives up the round.
    Action.CONCEDE: N_("Pass / Give Up"),
}
_FIXED = N_("The arrows, Enter, Esc, Tab and the digits always work.")


class KeysScene(Scene):
    def __init__(self, ui: Services) -> None:
        super().__init__(ui)
        self._binding: Action | None = None
        self._message: tuple[str, Ink] = _FIXED, Ink.QUIET

    @property
    def listening(self) -> KeyboardMode:
        return KeyboardMode.ANY_KEY if self._binding else KeyboardMode.SHORTCUTS

    def prompts(self) -> list[Prompt]:
        if self._binding:
            return [self.change_mode_prompt(), Prompt(Action.BACK, _("Cancel"), self._stop)]
        return super().prompts()

    def handle(self, intent: Intent) -> None:
        if self._binding and isinstance(intent, KeyNamed):
            self._bind(
                self._binding, intent.place if self._binding in DIRECTIONS else intent.letter
            )
            return
        if self._binding and isinstance(intent, Press | Click):
            self._stop()
            if isinstance(intent, Press) and Action.BACK in intent.actions:
                return
        super().handle(intent)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, _("Keys"), -280)
        firsts = Box(0, -200, min(canvas.width - 20, 800), 52).columns(2, 14)
        boxes = (box for first in firsts for box in first.grid(len(_LABELS) // 2, 1, 10))
        for (action, label), box in zip(_LABELS.items(), boxes, strict=True):
            key = "?" if action is self._binding else key_name(self.ui.settings.keys[action.value])
            choice = Choice(action.value, _(label), partial(self._ask, action))
            link_row(canvas, box, choice, translated(key))
        canvas.text(_(self._message[0]), 0, 174, theme.BODY, self._message[1])
        restore = partial(self.ui.change, keys=DEFAULT_KEYS)
        button(canvas, Box(0, 240, 340, 54), Choice("restore", _("Restore Defaults"), restore))

    def _ask(self, action: Action) -> None:
        self._binding = action
        self._message = N_("Press a key for “{action}”.", action=_LABELS[action]), Ink.GOOD

    def _stop(self) -> None:
        self._binding, self._message = None, (_FIXED, Ink.QUIET)

    def _bind(self, action: Action, key: str) -> None:
        if key not in BINDABLE_KEYS:
            self.ui.sound(Cue.REFUSE)
            self._message = N_("That key can't be used. Try a letter or punctuation."), Ink.ALERT
            return
        self._stop()
        keys = dict(self.ui.settings.keys)
        if rival := next((name for name in keys if keys[name] == key != keys[action.value]), None):
            keys[rival] = keys[action.value]
            label, swapped = _LABELS[Action(rival)], key_name(keys[rival])
            self._message = (
                N_("The key for “{action}” is now {key}.", action=label, key=swapped),
                Ink.TEXT,
            )
        self.ui.sound(Cue.CONFIRM)
        self.ui.change(keys=keys | {action.value: key})
