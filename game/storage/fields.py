"""Checked reading of the JSON in stored files. Damage raises a `ValueError` that names it."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from game.i18n import NP_

T = TypeVar("T")
Fields = dict[str, Any]

_VERSION = re.compile(r'"version"\s*:\s*"?(\d{1,9})', re.IGNORECASE)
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
        raise ValueError(NP_("cause", "not a JSON object"))
    return fields


def convert(fields: Fields, kind: type[T]) -> T:
    """Checks the fields against a Struct's annotations, and ignores unknown ones."""
    with suppress(msgspec.ValidationError):  # only an edited file needs its words folded
        return msgspec.convert(fields, kind, strict=False)
    words = {
        name: fold(word.strip())
        for name, fold in _WORDS.items()
        if isinstance(word := fields.get(name), str)
    }
    try:
        return msgspec.convert(fields | words, kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(error) from None
