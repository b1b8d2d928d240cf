"""Checked reading of the JSON in stored files. Damage raises a `ValueError` that names it."""

import json
import re
from datetime import datetime
from typing import Annotated, Any, TypeVar

import msgspec

from game.engine import Round, Rules, Side
from game.match.events import Reason
from game.match.match import result_fits

T = TypeVar("T")
Fields = dict[str, Any]

MAX_COUNT = 10**9
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]

_YEARS = range(1971, 3000)  # Windows can't convert other dates to local time
_VERSION = re.compile(r'"version"\s*:\s*"?(\d{1,9})', re.IGNORECASE)
_NOTATION = re.compile(r"(O:)?([1-9]*)")
# The fields that hold one of a few words, which a person may write in either case.
_WORDS = {
    **dict.fromkeys(("mode", "rules", "level", "reason", "result"), str.lower),
    **dict.fromkeys(("side", "winner"), str.upper),
}


def version_in(text: str) -> int:
    """The version that JSON text declares, or 0. It need not be whole, or of a known shape."""
    found = _VERSION.search(text)
    return int(found[1]) if found else 0


def parse(text: str) -> Fields:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object")
    return fields


def convert(fields: Fields, kind: type[T]) -> T:
    """Checks the fields against a record's annotations, and ignores unknown ones."""
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError:
        return _convert_edited(fields, kind)


def _convert_edited(fields: Fields, kind: type[T]) -> T:
    words = {
        name: fold(word.strip())
        for name, fold in _WORDS.items()
        if isinstance(word := fields.get(name), str)
    }
    try:
        return msgspec.convert(fields | words, kind, strict=False)
    except msgspec.ValidationError as error:
        name = re.findall(r"[^\W\d]\w*", str(error))[-1]  # msgspec's messages end with the field
        raise ValueError(f'bad "{name}"') from None


def moment(text: object) -> datetime:
    """An ISO 8601 date, with or without a time. Python 3.10 doesn't know its `Z`."""
    try:
        return datetime.fromisoformat(str(text).replace("Z", "+00:00"))
    except ValueError:
        raise ValueError("bad date") from None


def local_moment(text: object) -> datetime:
    """In local time. A date from a clock that was far out becomes the nearest usable one."""
    when = moment(text)
    if when.year not in _YEARS:
        when = datetime(min(max(when.year, _YEARS[0]), _YEARS[-1]), 1, 1)
    return when.astimezone()


def replay(notation: str, rules: Rules, winner: Side | None, reason: Reason | None) -> Round:
    """Reads the game's own notation. Unlike a pasted round, a played one may be of any length."""
    parts = _NOTATION.fullmatch(notation)
    if not parts:
        raise ValueError('bad "moves"')
    round_ = Round.of(rules, Side.O if parts[1] else Side.X, map(int, parts[2]))
    if not result_fits(round_.position, winner, reason):
        raise ValueError("the result doesn't fit the moves")
    return round_
