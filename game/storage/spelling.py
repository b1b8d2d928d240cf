"""How each setting is spelled in the file, and what is accepted when a person spells it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from enum import Enum
from typing import NamedTuple

from game.ai.opponent import Level
from game.engine import Rules
from game.match.match import MAX_FIRST_TO
from game.match.names import MAX_NAME
from game.storage.settings import MAX_TURN_CLOCK, WINDOW_SIDES, clean_name

_YES = ("yes", "on", "true", "1")
_NO = ("no", "off", "false", "0")


class Spelling(NamedTuple):
    read: Callable[[str], object]  # raises ValueError
    expected: str  # completes "must be ..."
    absent: str = ""  # how None is written

    def write(self, value: object) -> str:
        match value:
            case None:
                return self.absent
            case bool():
                return "yes" if value else "no"
            case Enum():
                return str(value.value)
            case (width, height):
                return f"{width}x{height}"
        return str(value)


def _matching(pattern: str, text: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text, re.IGNORECASE):
        return found
    raise ValueError("not of the expected form")


def _number(text: str, allowed: range, unit: str = "") -> int:
    number = int(_matching(rf"\+?(\d{{1,9}})(?:[.,]00?)?\s*(?:{unit})?", text)[1])
    if number not in allowed:
        raise ValueError("out of range")
    return number


def _switch(text: str) -> bool:
    return _matching("|".join(_YES + _NO), text)[0].lower() in _YES


def _volume(text: str) -> int:
    return _number(text, range(101), "%")


def _turn_clock(text: str) -> int:
    return 0 if text.lower() in _NO else _number(text, range(MAX_TURN_CLOCK + 1), "s|seconds")


def _first_to(text: str) -> int | None:
    return None if text.lower() in ("endless", "") else _number(text, range(1, MAX_FIRST_TO + 1))


def _window_size(text: str) -> tuple[int, int] | None:
    if text.lower() in ("auto", ""):
        return None
    width, height = _matching(r"(\d+)\s*[x\u00d7]\s*(\d+)", text).groups()
    return _number(width, WINDOW_SIDES), _number(height, WINDOW_SIDES)


def _window_position(text: str) -> tuple[int, int] | None:
    if text.lower() in ("auto", ""):
        return None
    x, y = _matching(r"(-?\d{1,6})\s*[x\u00d7,]\s*(-?\d{1,6})", text).groups()
    return int(x), int(y)


def _name(text: str) -> str:
    name = clean_name(text)
    if not name or len(unicodedata.normalize("NFC", text)) > MAX_NAME:
        raise ValueError("empty or too long")
    return name


def _broker(text: str) -> str:
    return _matching(r"((mqtt|ws)s?://\S.*)?", text)[0]


def _initials(text: str) -> str:
    return _matching(r"[^\x00-\x1f]{1,3}", text.upper())[0]


_SWITCH = Spelling(_switch, "yes or no")
_VOLUME = Spelling(_volume, "0 to 100")
_NAME = Spelling(_name, f"1 to {MAX_NAME} characters")
_RULES = Spelling(lambda text: Rules(text.lower()), "infinite, memory or classic")

SPELLINGS: Mapping[str, Spelling] = {
    "fullscreen": _SWITCH,
    "window_size": Spelling(_window_size, "auto or a size like 1280x720", absent="auto"),
    "window_position": Spelling(_window_position, "auto or a place like 40x80", absent="auto"),
    "window_maximised": _SWITCH,
    "effects_volume": _VOLUME,
    "music_volume": _VOLUME,
    "x_name": _NAME,
    "o_name": _NAME,
    "reduced_motion": _SWITCH,
    "high_contrast": _SWITCH,
    "countdown": _SWITCH,
    "turn_clock": Spelling(_turn_clock, f"0 to {MAX_TURN_CLOCK} seconds"),
    "local_rules": _RULES,
    "computer_rules": _RULES,
    "online_rules": _RULES,
    "level": Spelling(lambda text: Level(text.lower()), "rookie, casual, sharp, expert or perfect"),
    "first_to": Spelling(_first_to, f"endless or 1 to {MAX_FIRST_TO}", absent="endless"),
    "tutorial_seen": _SWITCH,
    "internet": _SWITCH,
    "broker": Spelling(_broker, "an mqtt://, mqtts:// or wss:// URL"),
    "initials": Spelling(_initials, "1 to 3 characters"),
}
