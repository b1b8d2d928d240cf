"""Keys to intents.

Digits and WASD use the keys' physical positions (scancodes), since key codes change with AZERTY
and NumLock. Shortcuts use the printed letter.
"""

from collections.abc import Mapping
from string import ascii_lowercase

import pygame

from game.i18n import NP_, translated
from game.ui.desktop import system
from game.ui.input.intents import (
    DIRECTIONS,
    Action,
    Intent,
    KeyboardMode,
    KeyNamed,
    PickCell,
    Press,
    Typed,
)

_NUMBER_ROW = {pygame.KSCAN_1 + i: i + 1 for i in range(9)}
_KEYPAD_DIGITS = {pygame.KSCAN_KP_1 + i: i + 1 for i in range(9)} | {pygame.KSCAN_KP_0: 0}
_KEYPAD_CELLS = dict(zip(_KEYPAD_DIGITS, (7, 8, 9, 4, 5, 6, 1, 2, 3), strict=False))
_PLACES = {pygame.KSCAN_A + i: letter for i, letter in enumerate(ascii_lowercase)} | {
    pygame.KSCAN_GRAVE: "`",  # a Russian keyboard has letters on these too
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_SEMICOLON: ";",
    pygame.KSCAN_APOSTROPHE: "'",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}

_FIXED = {
    pygame.K_UP: (Action.UP,),
    pygame.K_DOWN: (Action.DOWN,),
    pygame.K_LEFT: (Action.LEFT,),
    pygame.K_RIGHT: (Action.RIGHT,),
    pygame.K_RETURN: (Action.CHOOSE,),
    pygame.K_KP_ENTER: (Action.CHOOSE,),
    pygame.K_ESCAPE: (Action.PAUSE, Action.BACK),
    pygame.K_TAB: (Action.NEXT,),
    pygame.K_BACKSPACE: (Action.ERASE,),
    pygame.K_PAGEUP: (Action.PAGE_UP,),
    pygame.K_PAGEDOWN: (Action.PAGE_DOWN,),
    pygame.K_F1: (Action.HELP,),
    pygame.K_F2: (Action.RECORDS,),
    pygame.K_F3: (Action.SETTINGS,),
    pygame.K_F4: (Action.PLAYERS,),
    pygame.K_F11: (Action.FULLSCREEN,),
}
# With Ctrl or Cmd. The last five are for a Mac, whose function keys don't reach the game.
_CHORDS = {
    "c": Action.COPY,
    "v": Action.PASTE,
    "f": Action.FULLSCREEN,
    "1": Action.HELP,
    "2": Action.RECORDS,
    "3": Action.SETTINGS,
    "4": Action.PLAYERS,
}
_CAPTIONS = {
    # Translators: every "key" is as printed on your keyboards, and as short as it can be.
    Action.CHOOSE: NP_("key", "Enter"),
    Action.BACK: NP_("key", "Esc"),
    Action.PAUSE: NP_("key", "Esc"),
    Action.PAGE_UP: NP_("key", "PgUp"),
    Action.PAGE_DOWN: NP_("key", "PgDn"),
    Action.HELP: "F1",
    Action.RECORDS: "F2",
    Action.SETTINGS: "F3",
    Action.PLAYERS: "F4",
    Action.FULLSCREEN: "F11",
    Action.COPY: NP_("key", "Ctrl+C"),
    Action.PASTE: NP_("key", "Ctrl+V"),
}
_MAC_CAPTIONS = {action: f"Cmd+{key.upper()}" for key, action in _CHORDS.items()} | {
    Action.PAGE_UP: NP_("key", "Fn+Up"),
    Action.PAGE_DOWN: NP_("key", "Fn+Down"),
}
_KEY_NAMES = {
    "space": NP_("key", "Space"),
    "home": NP_("key", "Home"),
    "end": NP_("key", "End"),
    "insert": NP_("key", "Insert"),
    "delete": NP_("key", "Delete"),
    "left shift": NP_("key", "Left Shift"),
    "right shift": NP_("key", "Right Shift"),
}


def key_name(key: str) -> str:
    """A bindable key as it is printed, still to be translated."""
    return _KEY_NAMES.get(key, key.upper())


def caption(action: Action, keys: Mapping[str, str], listening: KeyboardMode) -> str:
    """The key to show for an action: none, if a text field would take it."""
    if system.IS_MAC and action in _MAC_CAPTIONS:
        return translated(_MAC_CAPTIONS[action])
    if action in _CAPTIONS:
        return translated(_CAPTIONS[action])
    return (
        "" if listening is KeyboardMode.TEXT else translated(key_name(keys.get(action.value, "")))
    )


def translate(
    event: pygame.event.Event, keys: Mapping[str, str], listening: KeyboardMode
) -> Intent | None:
    """The meaning of a KEYDOWN. Printable keys in a text field arrive as TEXTINPUT instead."""
    place = _PLACES.get(event.scancode, "")
    letter = _letter(event.key) or place
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT:
        if event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI:
            return None  # macOS acts on Ctrl+Cmd+F itself
        chord = _CHORDS.get(str(_NUMBER_ROW.get(event.scancode, letter)))
        return Press((chord,)) if chord else None
    if event.mod & pygame.KMOD_ALT:
        is_enter = event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)
        return Press((Action.FULLSCREEN,)) if is_enter else None
    if listening is KeyboardMode.ANY_KEY and event.key != pygame.K_ESCAPE:
        return KeyNamed(letter, place or letter)

    if listening is not KeyboardMode.SHORTCUTS:
        # No TEXTINPUT comes with NumLock off, nor in the frame in which a field appears.
        digit = str(_KEYPAD_DIGITS.get(event.scancode, event.unicode))
        if digit.isdecimal():
            return Typed(digit)
    cell = _NUMBER_ROW.get(event.scancode) or _KEYPAD_CELLS.get(event.scancode)
    if cell:
        return PickCell(cell) if listening is KeyboardMode.SHORTCUTS else None
    if event.key == pygame.K_TAB and event.mod & pygame.KMOD_SHIFT:
        return Press((Action.PREVIOUS,))
    if event.key in _FIXED:
        return Press(_FIXED[event.key])
    return None if listening is KeyboardMode.TEXT else _bound(keys, letter, place or letter)


def _letter(key: int) -> str:
    """The key's name, unless the layout is not a Latin one."""
    name = pygame.key.name(key).lower()
    return name if name.isascii() else ""


def _bound(keys: Mapping[str, str], letter: str, place: str) -> Press | None:
    actions = [
        action
        for action in map(Action, keys)
        if keys[action.value] == (place if action in DIRECTIONS else letter)
    ]
    return Press(tuple(actions)) if actions else None
