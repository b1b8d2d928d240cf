"""All devices as one: which was used last, what is held down, and when the pointer hides."""

from collections.abc import Mapping

import pygame

from game.ui import theme
from game.ui.input import gamepads, input_method, keyboard
from game.ui.input.intents import (
    DIRECTIONS,
    Action,
    Click,
    Composing,
    Device,
    Intent,
    KeyboardMode,
    Point,
    Press,
    Release,
    Scroll,
    Typed,
)

# pygame's own key repeat would repeat Enter and F11 too, and knows nothing of gamepads.
_REPEATING = {*DIRECTIONS, Action.ERASE}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07


class Devices:
    def __init__(self) -> None:
        self.last = Device.KEYBOARD
        self.pads = gamepads.Gamepads()
        self._held: Press | None = None
        self._until_repeat = 0.0
        self._pointer_idle = 0.0
        self._key_spent = False  # the key that is down has acted, so its TEXTINPUT must not
        self._composing = False  # keys belong to the input method meanwhile
        self._text_input: bool | None = None

    def caption(self, action: Action, keys: Mapping[str, str], listening: KeyboardMode) -> str:
        """What to press for an action on the device last used."""
        if self.last is Device.GAMEPAD:
            return gamepads.caption(action)
        return keyboard.caption(action, keys, listening)

    def listen(self, listening: KeyboardMode) -> None:
        """Text input is on only beside a field, since an input method swallows other keys."""
        wanted = listening in (KeyboardMode.TEXT, KeyboardMode.SHORTCUTS_OR_TEXT)
        if self._composing:  # it was meant for the screen before
            pygame.key.stop_text_input()
            self._composing = self._text_input = False
        if wanted != self._text_input:
            self._text_input = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
            input_method.forget_place()

    def translate(
        self, event: pygame.event.Event, keys: Mapping[str, str], listening: KeyboardMode
    ) -> Intent | None:
        match event.type:
            case pygame.KEYDOWN:
                intent = None if self._composing else keyboard.translate(event, keys, listening)
                self._key_spent = intent is not None
                return self._used(Device.KEYBOARD, intent)
            case pygame.WINDOWFOCUSGAINED:
                input_method.forget_place()
                return None
            case pygame.WINDOWFOCUSLOST if self._composing:
                self._composing = False
                return Composing("")
            case pygame.KEYUP | pygame.WINDOWFOCUSLOST:
                self._held, self._key_spent = None, False
                return None
            case pygame.TEXTEDITING if event.text or self._composing:
                self._composing = bool(event.text)
                return self._used(Device.KEYBOARD, Composing(event.text))
            case pygame.TEXTINPUT:
                self._composing = False
                return None if self._key_spent else self._used(Device.KEYBOARD, Typed(event.text))
            case pygame.MOUSEMOTION:
                return self._used(Device.MOUSE, Point(event.pos)) if any(event.rel) else None
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return self._used(Device.MOUSE, Click(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return Release(event.pos)
            case pygame.MOUSEWHEEL if event.y:
                return self._used(Device.MOUSE, Scroll(-1 if event.y > 0 else 1))
        meaning = self.pads.translate(event)
        if isinstance(meaning, gamepads.Released):
            self._held = None
            return None
        return self._used(Device.GAMEPAD if isinstance(meaning, Press) else self.last, meaning)

    def update(self, seconds: float) -> Press | None:
        """Returns the held press when it is due to repeat."""
        was_idle = self._pointer_idle >= theme.POINTER_IDLE
        self._pointer_idle += seconds
        if not was_idle and self._pointer_idle >= theme.POINTER_IDLE:
            pygame.mouse.set_visible(False)
        self._until_repeat -= seconds
        if self._held and self._until_repeat <= 0:
            self._until_repeat = _REPEAT_EVERY
            return self._held
        return None

    def _used(self, device: Device, intent: Intent | None) -> Intent | None:
        if intent is None:
            return None
        self.last = device
        if device is Device.MOUSE:
            self._pointer_idle = 0.0
            pygame.mouse.set_visible(True)
        elif isinstance(intent, Press) and intent.actions[0] in _REPEATING:
            self._held, self._until_repeat = intent, _REPEAT_AFTER
        else:
            self._held = None
        return intent
