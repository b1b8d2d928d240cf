"""Rebinding. Arrows, Enter, Esc, Tab and the digits are fixed, so nobody gets locked out."""

from functools import partial

from game.storage.settings import BINDABLE_KEYS, DEFAULT_KEYS
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import DIRECTIONS, Action, Click, Intent, KeyboardMode, KeyNamed, Press
from game.ui.render.canvas import Canvas
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading, link_row

_LABELS = {
    Action.UP: "Up",
    Action.LEFT: "Left",
    Action.DOWN: "Down",
    Action.RIGHT: "Right",
    Action.CHOOSE: "Choose",
    Action.CHANGE_MODE: "Change Mode",
    Action.UNDO: "Undo",
    Action.HINT: "Hint",
    Action.OVERLAY: "Labels",
    Action.REVIEW: "Review",
    Action.RESET: "Reset Game",
    Action.CONCEDE: "Pass / Resign",
}
_FIXED = "The arrows, Enter, Esc, Tab and the digits always work."


class KeysScene(Scene):
    def __init__(self, ui: Services) -> None:
        super().__init__(ui)
        self._binding: Action | None = None
        self._message = _FIXED, Ink.QUIET

    @property
    def listening(self) -> KeyboardMode:
        return KeyboardMode.ANY_KEY if self._binding else KeyboardMode.SHORTCUTS

    def prompts(self) -> list[Prompt]:
        if self._binding:
            return [self.change_mode_prompt(), Prompt(Action.BACK, "Cancel", self._stop)]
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
        heading(canvas, "Keys", -280)
        for index, (action, label) in enumerate(_LABELS.items()):
            column, row = divmod(index, len(_LABELS) // 2)
            box = Box(0, -200 + row * 62, min(canvas.width - 20, 800), 52).columns(2, 14)[column]
            key = "?" if action is self._binding else self.ui.settings.keys[action.value].title()
            link_row(canvas, box, Choice(action.value, label, partial(self._ask, action)), key)
        canvas.text(self._message[0], 0, 174, theme.BODY, self._message[1])
        button(canvas, Box(0, 240, 340, 54), Choice("restore", "Restore Defaults", self._restore))

    def _ask(self, action: Action) -> None:
        self._binding = action
        self._message = f"Press a key for {_LABELS[action]}.", Ink.GOOD

    def _stop(self) -> None:
        self._binding, self._message = None, (_FIXED, Ink.QUIET)

    def _bind(self, action: Action, key: str) -> None:
        if key not in BINDABLE_KEYS:
            self.ui.sound(Cue.REFUSE)
            self._message = "That key can't be bound. Try a letter or punctuation.", Ink.ALERT
            return
        self._stop()
        keys = dict(self.ui.settings.keys)
        if rival := next((name for name in keys if keys[name] == key != keys[action.value]), None):
            keys[rival] = keys[action.value]
            self._message = f"{_LABELS[Action(rival)]} is now {keys[rival].title()}.", Ink.TEXT
        self.ui.sound(Cue.CONFIRM)
        self.ui.change(keys=keys | {action.value: key})

    def _restore(self) -> None:
        self.ui.change(keys=DEFAULT_KEYS)
