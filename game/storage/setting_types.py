"""The types of settings. Each carries its `Format`: how a value stands in settings.ini."""

import re
import unicodedata
from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Annotated, NamedTuple

from game.ai.opponent import Level
from game.engine import Rules
from game.i18n import NN_, NP_, best_language, languages
from game.match.match import MAX_FIRST_TO, MAX_SLIP_LIMIT
from game.match.names import (
    MAX_NAME,
    MAX_PLAYERS,
    MIN_PLAYERS,
    clean_name,
    read_players,
    write_players,
)
from game.match.party import PartyFormat
from game.match.terms import Opening

AUTO = "auto"  # for the language: the system's
MAX_TURN_CLOCK = 600
WINDOW_SIDES = range(100, 16_385)

_PIXELS = range(-999_999, 1_000_000)
_WINS, _SLIP_LIMITS = range(1, MAX_FIRST_TO + 1), range(1, MAX_SLIP_LIMIT + 1)
_YES = ("yes", "on", "true", "1")
_NO = ("no", "off", "false", "0")


class Format(NamedTuple):
    parse: Callable[[str], object]  # raises ValueError
    expected: str  # completes "must be ..."
    absent: tuple[str, ...] = ()  # the words for None. The first is the one that is written

    def read(self, text: str) -> object:
        return None if text.lower() in self.absent else self.parse(text)

    def write(self, value: object) -> str:
        match value:
            case None:
                return self.absent[0]
            case bool():
                return "yes" if value else "no"
            case Enum():
                return str(value.value)
            case (int(width), int(height)):
                return f"{width}x{height}"
            case tuple():
                return write_players(value)
        return str(value)


def _matching(pattern: str, text: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text, re.IGNORECASE):
        return found
    raise ValueError("not of the expected form")


def _number(allowed: range, text: str, unit: str = "") -> int:
    number = int(_matching(rf"([-+]?\d{{1,9}})(?:[.,]00?)?\s*(?:{unit})?", text)[1])
    if number not in allowed:
        raise ValueError("out of range")
    return number


def _pair(allowed: range, text: str) -> tuple[int, int]:
    first, second = re.split(r"\s*[xX\u00d7,]\s*", text)
    return _number(allowed, first), _number(allowed, second)


def _switch(text: str) -> bool:
    return _matching("|".join(_YES + _NO), text)[0].lower() in _YES


def _turn_clock(text: str) -> int:
    return 0 if text.lower() in _NO else _number(range(MAX_TURN_CLOCK + 1), text, "s|seconds")


def _name(text: str) -> str:
    name = clean_name(text)
    if not name or len(unicodedata.normalize("NFC", text)) > MAX_NAME:
        raise ValueError("empty or too long")
    return name


def _players(text: str) -> tuple[str, ...]:
    return read_players(text) if text else ()


def _initials(text: str) -> str:
    return _matching(r"[^\x00-\x1f]{1,3}", text.upper())[0]


def read_language(text: str) -> str:
    """`auto`, or a language's code. `pt-BR` is `pt`."""
    if code := AUTO if as_value(text) == AUTO else best_language([text]):
        return code
    raise ValueError("not one of the game's languages")


def as_value(text: str) -> str:
    """One of a few words as it is stored: `Stays On` is `stays-on`."""
    return "-".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())


def _characters(most: int) -> str:
    return NN_("1 to {count} character", "1 to {count} characters", most)


def _one_of(kind: type[Enum]) -> Format:
    *others, last = (member.value for member in kind)
    return Format(
        lambda text: kind(as_value(text)),
        NP_("allowed values", "{some} or {last}", some=", ".join(others), last=last),
    )


LANGUAGE_CHOICES = (AUTO, *languages())

_YES_OR_NO = NP_("allowed values", "{some} or {last}", some="yes", last="no")
_PERCENT = NP_("allowed values", "0 to 100")
_SECONDS = NN_("0 to {count} second", "0 to {count} seconds", MAX_TURN_CLOCK)
_URL = NP_("allowed values", "an mqtt://, mqtts:// or wss:// URL")
# Translators: "auto", "endless" and "off" are typed into the file, so they stay English.
_SIZE = NP_("allowed values", "auto or a size like 1280x720")
_PLACE = NP_("allowed values", "auto or a place like 40x80")
_LENGTH = NP_("allowed values", "endless or 1 to {most}", most=MAX_FIRST_TO)
_SLIPS = NP_("allowed values", "off or 1 to {most}", most=MAX_SLIP_LIMIT)
_NAMES = NP_(
    "allowed values",
    "{least} to {most} different names of up to {length} characters, with commas between",
    least=MIN_PLAYERS,
    most=MAX_PLAYERS,
    length=MAX_NAME,
)

Language = Annotated[str, Format(read_language, ", ".join(LANGUAGE_CHOICES))]
Switch = Annotated[bool, Format(_switch, _YES_OR_NO)]
Volume = Annotated[int, Format(partial(_number, range(101), unit="%"), _PERCENT)]
Seconds = Annotated[int, Format(_turn_clock, _SECONDS)]
FirstTo = Annotated[int | None, Format(partial(_number, _WINS), _LENGTH, ("endless", ""))]
SlipLimit = Annotated[
    int | None, Format(partial(_number, _SLIP_LIMITS), _SLIPS, ("off", "none", "", *_NO))
]
Size = Annotated[tuple[int, int] | None, Format(partial(_pair, WINDOW_SIDES), _SIZE, (AUTO, ""))]
Place = Annotated[tuple[int, int] | None, Format(partial(_pair, _PIXELS), _PLACE, (AUTO, ""))]
Name = Annotated[str, Format(_name, _characters(MAX_NAME))]
Players = Annotated[tuple[str, ...], Format(_players, _NAMES)]
Broker = Annotated[str, Format(lambda text: _matching(r"((mqtt|ws)s?://\S.*)?", text)[0], _URL)]
Initials = Annotated[str, Format(_initials, _characters(3))]
PartyChoice = Annotated[PartyFormat, _one_of(PartyFormat)]
RulesChoice = Annotated[Rules, _one_of(Rules)]
LevelChoice = Annotated[Level, _one_of(Level)]
StartChoice = Annotated[Opening, _one_of(Opening)]
