"""What a player means, whichever device they used."""

from enum import Enum, auto
from typing import NamedTuple


class Device(Enum):
    KEYBOARD = auto()
    MOUSE = auto()
    GAMEPAD = auto()


class Action(Enum):
    """A value that is a key of `Settings.keys` can be rebound."""

    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"
    CHOOSE = "choose"
    UNDO = "undo"
    HINT = "hint"
    OVERLAY = "overlay"
    CHANGE_MODE = "change_mode"
    RESET = "reset"
    REVIEW = "review"
    CONCEDE = "concede"
    BACK = "back"
    PAUSE = "pause"
    NEXT = "next"
    PREVIOUS = "previous"
    PAGE_UP = "page_up"
    PAGE_DOWN = "page_down"
    HELP = "help"
    RECORDS = "records"
    SETTINGS = "settings"
    PLAYERS = "players"
    FULLSCREEN = "fullscreen"
    COPY = "copy"
    PASTE = "paste"
    ERASE = "erase"


DIRECTIONS = {Action.UP: (0, -1), Action.DOWN: (0, 1), Action.LEFT: (-1, 0), Action.RIGHT: (1, 0)}


class Press(NamedTuple):
    """A key or a button. It can stand for several actions, of which a screen offers one."""

    actions: tuple[Action, ...]
    pad: int | None = None  # which gamepad, counted from 0 in the order of their seats


class PickCell(NamedTuple):
    cell: int


class Point(NamedTuple):
    pixel: tuple[int, int]


class Click(NamedTuple):
    pixel: tuple[int, int]


class Release(NamedTuple):
    """The button of a `Click` has come up."""

    pixel: tuple[int, int]


class Scroll(NamedTuple):
    step: int  # positive is down


class Typed(NamedTuple):
    text: str


class Composing(NamedTuple):
    """What an input method has so far. It replaces the last, until `Typed` ends it."""

    text: str


class KeyNamed(NamedTuple):
    """A key pressed while rebinding."""

    letter: str  # as the player's layout has it
    place: str  # the key that lies there on a US keyboard


class PadLost(NamedTuple):
    pass


Intent = (
    Press | PickCell | Point | Click | Release | Scroll | Typed | Composing | KeyNamed | PadLost
)


class KeyboardMode(Enum):
    """What a screen wants from the keyboard."""

    SHORTCUTS = auto()
    SHORTCUTS_OR_TEXT = auto()  # there is a text field, without the focus
    TEXT = auto()
    ANY_KEY = auto()
