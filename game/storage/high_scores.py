"""scores.jsonl: every arcade score that was entered. The table is the best ten of them."""

from datetime import date
from typing import NamedTuple

import msgspec

from game.match.names import clean_name
from game.storage import fields
from game.storage.fields import Count, Fields

PLACES = 10


class HighScore(NamedTuple):
    initials: str
    score: int
    stage: int
    date: date


class _Line(msgspec.Struct):
    date: str
    initials: str
    score: Count
    stage: Count


def decode_score(entry: Fields) -> HighScore:
    line = fields.convert(entry, _Line)
    if not line.stage:
        raise ValueError('bad "stage"')
    day = fields.moment(line.date).date()
    return HighScore(clean_name(line.initials)[:3], line.score, line.stage, day)
